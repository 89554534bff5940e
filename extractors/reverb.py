"""ReVerb: relation phrases that match a pattern of tags and are common enough to be relations."""

import re
from collections.abc import Iterator
from functools import cache

from ..syntax.morphology import verb_lemma
from ..syntax.sentence import Sentence
from ..syntax.tables import read_lines
from .confidence import WEIGHTS
from .depoe.valency import needs_preposition
from .drafts import Draft
from .extractor import Extractor
from .shallow.arguments import NOUN, Chunked, Link, Range
from .shallow.codes import NOUN_PHRASE

LEXICON = WEIGHTS / "reverb-relations.txt.gz"

# V | V P | V W* P, where matches that touch merge. The letters are those of `shallow.codes`.
_V = r"(?:r*+[vbpg](?:r*[bpg])*+t?(?:r(?!r*[jBIv]))*+)"
_V_P = rf"(?:{_V}(?:[tif]++|o(?=r*b))?)"
SHORT_RELATION = re.compile(rf"{_V_P}(?:(?!r*v){_V_P})*+")
_W_P = re.compile(rf"[BIjr]++(?:[tif]++|o(?=r*b))(?:(?!r*v){_V_P})*+(?=_*[BIj])")
_RELATIVE_HEAD = re.compile(rf"({NOUN_PHRASE})(?:_*,?[if]?w|s)")
_AUXILIARIES = re.compile(r"[vbpg](?=r*[bpg])")


@cache
def known_relations() -> frozenset[str]:
    """The normal forms of the long relations that were seen with enough distinct pairs of arguments."""
    return frozenset(read_lines(LEXICON))


def normal_form(chunked: Chunked, start: int, end: int) -> str:
    """ "has been a founding member of" gives "be member of"."""
    codes, forms, kept = chunked.codes, chunked.forms, []
    for token in range(start, end):
        code = codes[token]
        if code in "BI":
            if codes[token + 1] != "I":
                kept.append(forms[token])
        elif code in "vbpg":
            if not _AUXILIARIES.match(codes, token):
                kept.append(verb_lemma(forms[token]))
        elif code != "r":
            kept.append(forms[token])
    return " ".join(kept)


def relation_matches(chunked: Chunked) -> Iterator[tuple[int, int, int]]:
    """Where each relation starts, where its short match ends, and where its longest does."""
    codes = chunked.codes
    for match in SHORT_RELATION.finditer(codes):
        start, end = match.span()
        before, verb = codes[start - 1] if start else "", match[0].lstrip("r")[0]
        if before != "o" and (verb in "vb" or before == "c"):
            longer = _W_P.match(codes, end) if codes[end - 1] not in "if" else None
            yield start, end, longer.end() if longer else end


class ReVerb(Extractor):
    name = "reverb"

    def draft(self, sentence: Sentence) -> list[Draft]:
        chunked = Chunked(sentence)
        return chunked.drafts(find_links(chunked, known_relations()), self.shape, self.max_expansion)


def find_links(chunked: Chunked, known: frozenset[str]) -> list[Link]:
    codes, links = chunked.codes, []
    main: Range | None = None  # the subject of the last main clause
    waiting: Range | None = None  # a noun whose relative clause came before its verb
    covered = 0
    for start, end, longest in relation_matches(chunked):
        if start < covered:
            continue
        # An adjective or an infinitive cannot end the relation's meaning: "is able to", "asked him to".
        is_chain = longest > end and (codes[end:longest].lstrip("r")[0] == "j" or "o" in codes[end:longest])
        is_long = is_chain or (longest > end and _is_known(normal_form(chunked, start, longest), known))
        before = codes[:start].rstrip("_")
        nearest = _nearest_noun(codes, start)
        if not (main or waiting) and (head := _RELATIVE_HEAD.search(codes, 0, start)):
            waiting, is_inner = (chunked.widened(head.start()), head.end(1)), True
        else:
            is_inner = False
        if before.endswith("w") and nearest:
            subject, way = nearest, "relative"
        elif before.endswith("e"):
            continue
        elif waiting and not is_inner and not before.endswith("c"):
            # Without commas the clause between narrows the subject: "anyone who cheats fails".
            subject = main = waiting if "," in codes[waiting[1] : start] else (waiting[0], len(before))
            way, waiting = "resumed", None
        elif nearest and nearest[1] == len(before):
            subject, way = (chunked.widened(nearest[0]), nearest[1]), "adjacent"
            main = main if is_inner else subject
        elif (
            links
            and (before.endswith(("c", ",")) or chunked.forms[start] == "nor")
            and (main or waiting or links[-1].subject is None)
        ):
            subject, way = waiting or main, "shared"
        elif nearest:
            subject = main = _before_apposition(chunked, nearest)
            way = "distant"
        elif codes[start:].lstrip("r")[0] == "b" or chunked.forms[start] == "do":
            subject, way = None, "command"
        else:
            continue
        covered = longest if is_long else end
        links.append(Link(subject, (start, covered), (way, is_long, longest > end)))
    return links


def _is_known(relation: str, known: frozenset[str]) -> bool:
    """The lexical constraint. A verb that needs its preposition takes any noun: "linked the outbreak to"."""
    verb, *_, preposition = relation.split(" ") * 2
    return relation in known or needs_preposition(f"{verb} something", preposition)


def _nearest_noun(codes: str, place: int) -> Range | None:
    """The nearest noun phrase on the left. Relative pronouns and "there" have codes of their own."""
    end = max(codes.rfind("B", 0, place), codes.rfind("I", 0, place)) + 1
    if not end:
        return None
    start = len(codes[:end].rstrip("BIf_"))
    return [match.span() for match in NOUN.finditer(codes, start, end)][-1]


def _before_apposition(chunked: Chunked, nearest: Range) -> Range:
    """In "Ana Holt, the mayor, spoke" the subject is the first noun phrase."""
    start, end = chunked.widened(nearest[0]), nearest[1]
    comma = chunked.codes.rfind(",", 0, start)
    outer = _nearest_noun(chunked.codes, comma) if comma > 0 and chunked.codes[end:].lstrip("_")[:1] == "," else None
    return (chunked.widened(outer[0]), outer[1]) if outer else (start, end)
