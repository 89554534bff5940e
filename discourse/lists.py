"""A list's items belong to its lead-in, and a lead-in is not a statement without them."""

import re
from collections.abc import Iterator, Sequence

from ..extractors.drafts import Draft, Reasons
from ..extractors.tokens import Tokens, first, last, tokens_of
from ..syntax.sentence import Sentence
from .items import Analysis, withhold
from .lead_ins import LeadIn, read_lead_in
from .markers import first_in_line
from .wording import joint_of

# After these, "or" offers each item and not one of them.
_FREE_CHOICE = re.compile(r"\b(?:not|never|no|cannot|may|can|includ\w+|means|prohibited|forbidden)\b|n['’]t\b", re.I)
_NEGATIVE = re.compile(r"\b(?:not|never|no|neither|cannot|refrain|prohibited|forbidden)\b|n['’]t\b", re.I)
_SHARED_CONDITION = re.compile(
    r"[,;] (?:in (?:each|either|any) case,? )?((?:provided|unless|so long as|only if)\b.{0,80})"
)
_LIMITED_BY_ITEMS = re.compile(rf"{_NEGATIVE.pattern}|\b(?:only|except|other than)\b|\b(?:which|who|any.* that)$", re.I)
_MAY_HOLD_A_LIST = re.compile(r"[:—–(](?:(?<=:)|(?<=\()[aAi1]\)|\s+[aAi1][.)])")
_COLON = re.compile(r":\s")
_POINTS_AHEAD = re.compile(r"\b(?:following|these)\b|^\w+(?: \w+)?$|\b(?:if|unless|that)$", re.I)


def under_lead_ins(section: Sequence[Analysis]) -> Iterator[None]:
    shared: dict[int, Reasons] = {}
    for analysis in section:
        if listed := analysis.item.listed:
            shared[listed.lead_in] = shared.get(listed.lead_in) or _of_whole_list(analysis)
        yield
    for analysis in section:
        item = analysis.item
        if item.listed:
            _read_item(analysis, item.listed.reasons or shared[item.listed.lead_in])
        if item.text.endswith(":") or item.end in shared:
            _read_lead_in(analysis)
        elif analysis.drafts and _MAY_HOLD_A_LIST.search(item.text):
            _read_list_within(analysis)
        yield


def _of_whole_list(analysis: Analysis) -> Reasons:
    """What one item says of them all: "; or", or a proviso after the last item of a list within a sentence."""
    item = analysis.item
    joint = joint_of(item.text)
    if joint and joint["word"] in ("or", "and/or") and not _FREE_CHOICE.search(item.opening):
        return (("alternative", (joint["word"],)),)
    proviso = item.opening and item.text.endswith(".") and "\n" not in item.gap and _SHARED_CONDITION.search(item.text)
    return (("condition", (proviso[1].rstrip("."),)),) if proviso else ()


def _read_item(analysis: Analysis, reasons: Reasons) -> None:
    """What the lead-in says by itself is in its own result."""
    item = analysis.item
    if item.opening:
        own = analysis.tokens_within(item.start, item.end)
        analysis.drafts = [draft for draft in analysis.drafts if draft.tokens & own]
    for draft in analysis.drafts if reasons else ():
        withhold(draft, reasons)


def _read_lead_in(analysis: Analysis) -> None:
    """ "Tenants must not:" states nothing, and "The warranty is void if:" does not say that it is void."""
    sentence = analysis.sentence
    lead_in = read_lead_in(sentence.text)
    analysis.drafts = [draft for draft in analysis.drafts if not _is_cut_short(draft, sentence, lead_in)]
    is_limited = lead_in.wants and _LIMITED_BY_ITEMS.search(lead_in.text) and not lead_in.text.endswith("including")
    limits = lead_in.conditions or (lead_in.restriction if is_limited else ())
    for draft in analysis.drafts if limits else ():
        if tokens_of(draft.relation):  # an apposition holds regardless
            withhold(draft, limits)


def _is_cut_short(draft: Draft, sentence: Sentence, lead_in: LeadIn) -> bool:
    """Whether the items are what it lacks: "Tenants must not", "Ada said"."""
    closing = max([token for token, word in enumerate(sentence.words) if word[0].isalnum()], default=0)
    verbs = [token for token, tag in enumerate(sentence.tags) if tag.startswith(("VB", "MD"))]
    has_last_verb = bool(verbs) and last(tokens_of(draft.relation)) >= verbs[-1]
    if has_last_verb and (lead_in.wants == "verb" or not draft.object.phrase):
        return bool(lead_in.wants or lead_in.reasons)
    return lead_in.wants is not None and last(draft.tokens) >= closing


def _read_list_within(analysis: Analysis) -> None:
    """A lead-in and its items in one sentence: one that was given as such, or whose items have no markers."""
    text, offset = analysis.sentence.text, analysis.sentence.offset
    marked, colon = first_in_line(text, 0, len(text)), _COLON.search(text)
    if marked:
        end = marked[0]
    elif colon and _POINTS_AHEAD.search(text[: colon.start()]):
        end = colon.start()
    else:
        return
    lead_in, items = read_lead_in(text[:end]), analysis.tokens_within(offset + end, offset + len(text))
    for draft in analysis.drafts:
        withhold(draft, _reasons_within(draft, lead_in, items))


def _reasons_within(draft: Draft, lead_in: LeadIn, items: Tokens) -> Reasons:
    relation = tokens_of(draft.relation) or draft.tokens
    if first(relation) < first(items):
        return lead_in.conditions if lead_in.wants == "clause" and tokens_of(draft.relation) else ()
    has_lost_negation = lead_in.wants == "verb" and _NEGATIVE.search(lead_in.text)
    return lead_in.reasons or (lead_in.restriction if has_lost_negation else ())
