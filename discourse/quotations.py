"""What a quotation says belongs to its speaker, in its middle sentences too."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from ..extractors.drafts import Draft, Reason
from ..extractors.lexicon import ATTITUDE_VERBS
from ..extractors.tokens import NOTHING, Tokens, count, each, first, last, tokens_of
from ..syntax.morphology import verb_forms
from .items import Analysis, Quoted, withhold
from .quotation_marks import Pairing, Quotation, has_marks
from .scopes import SPEECH_VERBS, forms_of

_TAGS = SPEECH_VERBS | verb_forms("add explain continue think")
REPORTING = (
    _TAGS
    | verb_forms("demand call yell sigh laugh begin repeat")
    | {"according"}
    | {verb for verb, kind in ATTITUDE_VERBS.items() if kind == "attribution"}
)
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us|[Yy]our?)\b")
_ANY_MARK = re.compile(r"[\"“”«»]|``|''|(?<!\w)['‘]|['’](?!\w)")
_PAUSE = re.compile(r"[,;:—]")
_LOOSE_END = re.compile(r"(?: (?:that|on|in|of|to))?\.?$")
_NEAR, _LONGEST_SPEAKER = 200, 100
_LONGEST_UNCLOSED = 5
_MOST_RECORDED = 20


def within_quotations(section: Sequence[Analysis]) -> Iterator[None]:
    if len(section) == 1 and not has_marks(section[0].item):  # the commonest case must cost next to nothing
        return
    pairing = Pairing()
    for number, analysis in enumerate(section):
        yield from pairing.read(number, analysis.item)
        yield
    for quotation in pairing.unclosed:
        _end_unclosed(quotation, section)
        yield
    quotations = sorted(pairing.closed + pairing.unclosed, key=attrgetter("start"))
    outermost = _outermost(quotations)
    speakers: dict[int, str] = {}
    yield from _find_speakers(outermost, section, speakers)
    for quotation in outermost:
        for analysis in section[quotation.first : quotation.last + 1]:
            _attribute(analysis, quotation, speakers.get(quotation.start))
            yield
    yield from _drop_empty_reports([quotation for quotation in outermost if quotation.start in speakers], section)
    yield from _record(quotations, speakers, section)


def _drop_empty_reports(reported: list[Quotation], section: Sequence[Analysis]) -> Iterator[None]:
    for number in {number for own in reported for number in (own.first, own.last, own.last + 1)}:
        for analysis in section[number : number + 1]:
            analysis.drafts = [draft for draft in analysis.drafts if not _is_empty_report(draft, analysis)]
            yield


def _record(quotations: list[Quotation], speakers: dict[int, str], section: Sequence[Analysis]) -> Iterator[None]:
    for quotation in quotations:
        quoted = Quoted(quotation.start, quotation.end, speakers.get(quotation.start))
        for number in range(quotation.first, quotation.last + 1):
            if len(section[number].quoted) == _MOST_RECORDED:
                break
            section[number].quoted += (quoted,)
        yield


def _end_unclosed(quotation: Quotation, section: Sequence[Analysis]) -> None:
    """A mark that is never closed covers its sentence, and the next few while they go on in the speaker's voice."""
    number = quotation.first
    for following in section[number + 1 : number + 1 + _LONGEST_UNCLOSED]:
        if following.item.gap != " " or not _PERSONAL.search(following.item.text[:_NEAR]):
            break
        number += 1
    quotation.last, quotation.end = number, section[number].item.end


def _outermost(quotations: list[Quotation]) -> list[Quotation]:
    found: list[Quotation] = []
    for quotation in quotations:
        if found and quotation.start < found[-1].end:
            found[-1].end, found[-1].last = max(found[-1].end, quotation.end), max(found[-1].last, quotation.last)
        else:
            found.append(quotation)
    return found


def _find_speakers(
    quotations: list[Quotation], section: Sequence[Analysis], speakers: dict[int, str]
) -> Iterator[None]:
    """By each quotation's start. One that names none has that of its other paragraphs, or of the one before it."""
    previous = None
    for quotation in quotations:
        own = _named_speaker(quotation, section)
        is_resumed = previous and (previous.goes_on is quotation or _is_resumed(previous, quotation, section))
        if speaker := own or (previous and is_resumed and speakers.get(previous.start)):
            speakers[quotation.start] = speaker
        previous = quotation
        yield
    for quotation in reversed(quotations):
        if quotation.goes_on and quotation.goes_on.start in speakers:
            speakers.setdefault(quotation.start, speakers[quotation.goes_on.start])


def _is_resumed(previous: Quotation, quotation: Quotation, section: Sequence[Analysis]) -> bool:
    """Whether at most a "she said" stands between two quotations."""
    between = section[previous.last + 1 : min(quotation.first, previous.last + 3)]
    return previous.paragraph == quotation.paragraph and all(other.item.text[:1].islower() for other in between)


def _named_speaker(quotation: Quotation, section: Sequence[Analysis]) -> str | None:
    """ "Ada said", just before or after the quotation."""
    opening, closing = section[quotation.first].item, section[quotation.last].item
    start, end = quotation.start - opening.start, quotation.end - closing.start
    before, after = opening.text[max(start - _NEAR, 0) : start], closing.text[end : end + _NEAR]
    if not before and quotation.first and (lead_in := section[quotation.first - 1].item.text).endswith((":", ",")):
        before = lead_in[-_NEAR:]
    if not after and quotation.last + 1 < len(section) and (tag := section[quotation.last + 1].item).gap == " ":
        after = tag.text[:_NEAR] if closing.text[-2:-1] in "?!" else ""  # the splitter may end a sentence there
    leading, trailing = _ANY_MARK.split(before)[-1], _ANY_MARK.split(after)[0].lstrip(" ,—")
    speaker = _speaker_in(_PAUSE.split(leading), is_before=True)
    return speaker or _speaker_in(_PAUSE.split(trailing)[:3], is_before=False)


def _speaker_in(pieces: list[str], is_before: bool) -> str | None:
    """The piece nearest the quotation that has a reporting verb. "Ada, a writer, said" gives "Ada said"."""
    for number, piece in sorted(enumerate(pieces), reverse=is_before):
        if not REPORTING.isdisjoint(forms := forms_of(piece)):
            speaker = " ".join(f"{pieces[0] if number and forms[0] in REPORTING else ''} {piece}".split())
            if len(speaker) > _LONGEST_SPEAKER:
                speaker = speaker[:_LONGEST_SPEAKER].rsplit(" ", 1)[0]
            return _LOOSE_END.sub("", speaker)
    return None


def _attribute(analysis: Analysis, quotation: Quotation, speaker: str | None) -> None:
    if not analysis.drafts:
        return
    # A lead-in's words, which stand before the item's own, are within whatever the item starts within.
    start = quotation.start if quotation.start >= analysis.item.start else analysis.sentence.offset
    outside = ~analysis.tokens_within(start, quotation.end)
    if speaker:
        analysis.drafts = [draft for draft in analysis.drafts if not _joins_speech_to_tag(draft, analysis, outside)]
    for draft in analysis.drafts:
        if draft.tokens & outside == NOTHING:
            if speaker:
                draft.context = tuple(reason for reason in draft.context if not _is_bare_mark(reason, analysis))
            withhold(draft, (("attribution", (speaker or quotation.mark,)),))


def _joins_speech_to_tag(draft: Draft, analysis: Analysis, outside: Tokens) -> bool:
    """ "Go home," he shouted, does not give the relation "shouted Go"."""
    relation = tokens_of(draft.relation)
    return bool(relation & ~outside) and any(
        analysis.sentence.forms[token] in _TAGS for token in each(relation & outside)
    )


def _is_empty_report(draft: Draft, analysis: Analysis) -> bool:
    """ "She said", with what she said in other sentences."""
    verb = last(tokens_of(draft.relation))
    return not draft.object.phrase and not draft.context and verb >= 0 and analysis.sentence.forms[verb] in _TAGS


def _is_bare_mark(reason: Reason, analysis: Analysis) -> bool:
    """An extractor that sees a quotation but no speaker gives the mark as its reason."""
    kind, cue = reason[0], tokens_of(reason[1])
    return kind == "attribution" and count(cue) == 1 and not analysis.sentence.words[first(cue)][0].isalnum()
