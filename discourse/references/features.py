"""What the ranker knows of a pronoun, and of each entity that it may stand for."""

import re
from bisect import bisect
from collections.abc import Hashable, Sequence

from .entities import Candidate, Entity, Line, NounPhrase
from .lexicon import PRONOUNS

Row = tuple[Hashable, ...]

OF_PRONOUN = (
    "word", "role", "word before", "word after", "second word after", "codes after", "code before", "verb", "frame",
    "opens", "is quoted", "earlier pronoun", "candidates", "is parsed", "talk", "length", "demonstrative", "speech",
)  # fmt: skip
OF_CANDIDATE = (
    "type", "gender", "personal", "gender of word", "form", "noun", "earlier pronoun", "is topic", "mentions",
    "salience", "rank by salience", "lead", "as subject", "had the last", "trust", "rank", "sentences",
    "role and distance", "role and case", "tie", "tokens", "setting", "echo",
    "role", "latest form", "word before", "code after", "governors",
)  # fmt: skip

# The ways in which "it" stands for nothing: "it is hard to", "made it clear that", "it seems that".
_FRAME = re.compile(r"R?(?:V+R*G?R*)?(?:(?P<adjective>R*J)|(?P<noun>[DJT]*[NTC])|(?P<verb>G))?")
_DEMONSTRATIVE = re.compile("D[VRI,.]")
_TALK = frozenset(["i", "you"])
_STEPS = (1, 2, 3, 4, 6, 10, 20)
_SALIENCES = (0.2, 0.5, 1, 1.5, 2.2, 3, 4.5, 6.5, 9)
_CHANCES = (0.5, 0.7, 0.85, 0.95)
_TRUSTS = (0.2, 0.4, 0.6, 0.8, 1)
_TOKENS = (0, 2, 3, 5, 8, 12, 20, 35)
_LEADS = (0.15, 0.3, 0.6, 0.99, 1.5, 2.5, 5)
_MOST_LINKS = 6

DECAY = 0.6
"""What is left of an entity's salience a sentence later."""


def pronoun_row(pronoun: NounPhrase, lines: Sequence[Line], earlier: NounPhrase | None, candidates: int) -> Row:
    """`earlier` is the last pronoun of the same person."""
    line, previous = lines[pronoun.line], lines[max(pronoun.line - 1, 0)]
    token, codes = pronoun.head, line.codes
    before, form, after, second = (
        ("",) * (token == 0) + line.sentence.forms[max(token - 1, 0) : token + 3] + ("", "")
    )[:4]
    return (
        form,
        pronoun.role,
        before,
        after,
        second,
        codes[token + 1 : token + 3],
        codes[token - 1 : token],
        line.sentence.forms[pronoun.verb] if pronoun.verb >= 0 and pronoun.role != "owner" else "",
        _frame(token, line) if form == "it" else "",
        f"{min(pronoun.line, 2)}{token == 0}",
        bool(line.analysis.quoted and line.quotation_at(token)),
        f"{min(pronoun.line - earlier.line, 4)}{earlier.entity is None}" if earlier else "",
        min(candidates, 6),
        pronoun.verb >= 0,
        sum([not _TALK.isdisjoint(near.sentence.forms) for near in lines[max(pronoun.line - 3, 0) : pronoun.line + 1]]),
        bisect(_TOKENS, len(codes)),
        (_DEMONSTRATIVE.search(codes, 0, token) is not None, _DEMONSTRATIVE.search(previous.codes) is not None),
        bisect((4, 20), line.since_filler),
    )


def _frame(token: int, line: Line) -> str:
    match, forms = _FRAME.match(line.codes, token + 1), line.sentence.forms
    if not match:
        return ""
    ahead = forms[match.end() : match.end() + 4]
    opener = next(
        (f"{word}{place > 0}" for place, word in enumerate(ahead) if word in ("to", "that", "who", "if", "whether")), ""
    )
    return f"{match.lastgroup}{opener}"


def candidate_rows(
    pronoun: NounPhrase, candidates: Sequence[Candidate], lines: Sequence[Line], earlier: NounPhrase | None
) -> list[Row]:
    now, line = pronoun.line, lines[pronoun.line]
    person, case = PRONOUNS[line.sentence.forms[pronoun.head]]
    case = "possessive" if pronoun.role == "owner" else pronoun.role if case != "reflexive" else case
    saliences = [entity.salience * DECAY ** min(now - latest.line, 30) for entity, latest, _ in candidates]
    ranked = [*sorted(saliences, reverse=True), 0]
    governors, quotation = _governors(pronoun, line), line.analysis.quoted and line.quotation_at(pronoun.head)
    verb = line.sentence.forms[pronoun.verb] if governors else None
    rows = []
    for rank, (entity, latest, anchor) in enumerate(candidates):
        own, distance, role, salience = lines[latest.line], now - latest.line, latest.role, saliences[rank]
        is_quoted = own.analysis.quoted and own.quotation_at(latest.head)
        rows.append((
            *_of_entity(entity, anchor, person, lines),
            bisect(_SALIENCES, salience),
            min(ranked.index(salience), 4),
            bisect(_LEADS, salience / (ranked[salience == ranked[0]] + 0.01)),
            bisect(_STEPS, now - entity.last_as_subject),
            (earlier.entity is entity, min(now - earlier.line, 2)) if earlier and earlier.entity else "",
            (bisect(_TRUSTS, entity.trust), line.since_filler < 20),
            rank,
            bisect(_STEPS, distance),
            (role, min(distance, 2)),
            (role, case, distance == 0),
            (_tie(latest, pronoun, governors, line), case) if distance == 0 else "",
            bisect(_TOKENS, pronoun.head - latest.head) if distance == 0 else "",
            (own.paragraph == line.paragraph, bool(is_quoted), is_quoted == quotation, _is_aside(latest, own)),
            (own.sentence.forms[latest.verb] == verb and distance > 0, role == pronoun.role),
            *_of_phrase(latest, own),
        ))  # fmt: skip
    return rows


def _of_entity(entity: Entity, anchor: NounPhrase, person: str, lines: Sequence[Line]) -> Row:
    is_name = anchor.form == "name"
    return (
        (entity.type, anchor.label),
        entity.gender and entity.gender == person,
        (entity.word_class[0], is_name),
        # Text has more men, so a word's class does not mean the same for "he" as for "she".
        (person, entity.word_class[1], is_name) if person in ("he", "she") else "",
        (anchor.form, anchor.is_plural),
        "" if is_name else lines[anchor.line].sentence.forms[anchor.head],
        entity.pronoun and entity.pronoun == person,
        entity.is_topic,
        bisect(_STEPS, entity.mentions),
    )


def _of_phrase(phrase: NounPhrase, line: Line) -> Row:
    codes, governor = line.codes, phrase.verb
    return (
        phrase.role,
        bisect(_CHANCES, phrase.chance) if phrase.form == "pronoun" else phrase.form,
        line.sentence.forms[phrase.opening - 1] if phrase.opening else "",
        codes[phrase.head + 1 : phrase.head + 2],
        codes[line.sentence.heads[governor]] + codes[governor] if governor >= 0 else "",
    )


def _is_aside(phrase: NounPhrase, line: Line) -> bool:
    return line.codes.rfind("(", 0, phrase.first) > line.codes.rfind(")", 0, phrase.first)


def _governors(pronoun: NounPhrase, line: Line) -> list[int]:
    """The tokens above a pronoun in the parse, upwards."""
    heads, token, found = line.sentence.heads, pronoun.head, []
    while heads and heads[token] != token and len(found) < _MOST_LINKS:
        found.append(token := heads[token])
    return found


def _tie(phrase: NounPhrase, pronoun: NounPhrase, governors: list[int], line: Line) -> str:
    """How two phrases of a sentence are tied. "Ada saw her" are two people; "Ada saw her son" need not be."""
    if phrase.head > pronoun.head:
        return "later"
    if not governors:
        between = line.codes[phrase.head + 1 : pronoun.head]
        return f"{min(between.count('V'), 2)}{'&' in between}{',' in between}"
    if phrase.head in governors:
        return "above"
    if phrase.verb in governors:
        steps = governors.index(phrase.verb)
        clauses = sum([line.codes[token] in "VG" for token in governors[:steps]])
        return f"{min(clauses, 2)}{min(steps, 2)}{'subject' in phrase.role}"
    return "apart"
