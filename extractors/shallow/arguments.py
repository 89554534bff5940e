"""Completes a relation phrase with its arguments, in either shape."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...syntax.morphology import BE
from ...syntax.sentence import Sentence
from ..collective import objects_are_joint, subjects_are_joint
from ..confidence import size_class
from ..drafts import Argument, Draft, Features, Reasons
from ..extraction import Shape
from ..lexicon import (
    ATTITUDE_VERBS,
    COLOURS,
    FACTIVES,
    JOINT_NOUNS,
    LIMITING_WORDS,
    OPEN_ENDED,
    SELECTING_WORDS,
    TWO_OBJECT_VERBS,
)
from ..quotations import quotation
from ..tokens import Phrase, Tokens, tokens_of, where
from .codes import ADJECTIVE, NOUN_PHRASE, encode
from .cues import find_scopes

Range = tuple[int, int]
Member = tuple[Tokens, Reasons]
"""A conjunct, and the alternative that it is one of, if any."""

_NP = NOUN_PHRASE
_LIST_TAIL = rf"(?:(?:_*,_*{_NP})*+_*,?c_*{_NP}(?!_*r*[vb]))"
NOUN = re.compile(_NP)
_MEMBER = re.compile(f"{_NP}|j")
_OBJECT = re.compile(rf"_*(?:({_NP})({_LIST_TAIL})?|({ADJECTIVE})((?:,j)*,?cj)?)")
_CLAUSE = re.compile(rf"[_,.]*+s?+_*+((?:{_NP}(?:[ic]{_NP})*|e)_*r*v[^.]*)")
_FURTHER = re.compile(rf"_*(r*(?:[itf]+|ob+|i+g)+_*{_NP}{_LIST_TAIL}?|{_NP}|r+(?![vpgj]))(?!_*r*v)")
_FRONTED = re.compile(rf"(?:i+{_NP})+(?=,)")
# These two read the codes backwards, from the start of a noun phrase.
_BACKWARD_NP = r"(?:_*(?:I_*)*+B|(?:_*I)++)"
_ATTACHED_BEFORE = re.compile(rf"(?:_*(?:ici|[if]p?|g[if]?){_BACKWARD_NP})*+(?:g$)?")
_LISTED_BEFORE = re.compile(rf"c,?{_BACKWARD_NP}(?:[if]{_BACKWARD_NP})*(?:,{_BACKWARD_NP}(?=,B|,I|$))*c?(?=$|[,.sw_])")


class Link(NamedTuple):
    """What an extractor found: a relation phrase and the noun phrase that is its subject."""

    subject: Range | None
    """None for a command."""
    relation: Range
    features: Features


def _last_argument(draft: Draft) -> Tokens:
    return max([tokens_of(argument.phrase) for argument in (draft.object, *draft.arguments)])


class Chunked:
    """A tagged sentence, indexed for finding arguments."""

    __slots__ = ("codes", "forms", "limiting", "reversed", "sentence", "skipped")

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.forms = sentence, sentence.forms
        self.codes, self.skipped = encode(sentence)
        self.reversed = self.codes[::-1]
        self.limiting = 0 if LIMITING_WORDS.isdisjoint(self.forms) else where(self.forms, LIMITING_WORDS)

    def phrase(self, start: int, end: int) -> Tokens:
        return ((1 << end) - (1 << start)) & ~self.skipped

    def widened(self, start: int) -> int:
        """Where a subject begins: "the park" is only the end of "the path through the park"."""
        attached = _ATTACHED_BEFORE.match(self.reversed, len(self.codes) - start)
        return len(self.codes) - attached.end() if attached else start

    def drafts(self, links: list[Link], shape: Shape, limit: int) -> list[Draft]:
        scopes = find_scopes(self.sentence, self.codes) if links else []
        drafts: list[Draft] = []
        for link in links:
            start = link.relation[0]
            # An earlier relation of the same verb may have taken this one's object in.
            if (
                drafts
                and tokens_of(drafts[-1].relation) >> start & 1
                and _last_argument(drafts[-1]) >> link.relation[1]
            ):
                continue
            context = (
                tuple(dict.fromkeys([reason for tokens, reason in scopes if tokens >> start & 1])) if scopes else ()
            )
            if self.skipped and not context:
                context = quotation(self.sentence.tags, start)
            drafts += self._complete(link, context, shape, limit if shape == "triples" else 1)
        return drafts

    def _complete(self, link: Link, context: Reasons, shape: Shape, limit: int) -> list[Draft]:
        codes, forms = self.codes, self.forms
        start, end = link.relation
        relation = self.phrase(start, end)
        verb = forms[start + len(codes[start:end].rstrip("BIrtifoj_")) - 1]
        subjects, opening = self._subjects(link, verb, limit)
        is_limited = bool(self.limiting & (relation | 1 << opening | 1 << end))
        found = self._objects(link, verb, is_limited, limit // len(subjects))
        if found is None:
            return []
        objects, close, kind = found
        further, tags = [], self.sentence.tags
        # "the tallest tower in Leeds" is not "the tallest tower".
        is_limited = is_limited or (
            kind == "noun" and ("JJS" in tags[end:close] or not SELECTING_WORDS.isdisjoint(forms[end:close]))
        )
        if kind == "noun" and codes[close : close + 2] in ("t", "t.", "tc", "t,"):  # "turned the lights off"
            relation |= 1 << close
        has_two_objects = kind == "noun" and verb in TWO_OBJECT_VERBS and codes[close : close + 1] == "B"
        if (shape == "clauses" or is_limited or has_two_objects) and kind != "clause":
            further, close = self._further(close)
            if shape == "clauses" and opening and (fronted := _FRONTED.match(codes)) and fronted.end() + 1 == opening:
                further.append(self.phrase(*fronted.span()))
            if further and (shape == "triples" or not objects[0][0]):
                # A denial holds only with all its complements.
                joined = sum(further) if shape == "triples" else further[0]
                objects, further = (
                    [(tokens | joined, why) for tokens, why in objects],
                    further[1:] * (shape == "clauses"),
                )
        features = (
            *link.features,
            kind,
            codes[opening - 1] if opening else "",
            codes[start - 1] if start else "",
            codes[close] if close < len(codes) else "",
            forms[end - 1] if codes[end - 1] in "iof" else codes[end - 1],
            codes[start],
            tags[link.subject[1] - 1] if link.subject else "",
            tags[close - 1],
            size_class(end - start),
            size_class(max(start - opening, 0)),
            size_class(len(codes)),
            10 * (close - min(opening, start)) // len(codes),
            context[0][0] if context else "",
            len(subjects) * len(objects) > 1,
        )
        if len(subjects) == len(objects) > 1 and "respectively" in forms:
            pairs = list(zip(subjects, objects))
        else:
            pairs = [(subject, object_) for subject in subjects for object_ in objects]
        return [
            Draft(
                Argument(subject),
                relation,
                Argument(object_),
                tuple(map(Argument, further)),
                context + choice + other_choice,
                features,
            )
            for (subject, choice), (object_, other_choice) in pairs
        ]

    def _subjects(self, link: Link, verb: str, limit: int) -> tuple[Sequence[tuple[Phrase, Reasons]], int]:
        """The subject's conjuncts, and where the first begins."""
        if link.subject is None:
            return [(("you",), ())], link.relation[0]
        start, end = link.subject
        codes, forms = self.codes, self.forms
        if start and self.limiting >> start - 1 & 1 and codes[start - 1] == "r":  # "Not all", "Only"
            start -= 1
        if start and forms[start - 1] == "nor":
            start = forms.index("neither") if "neither" in forms[:start] else start - 1
            return [(self.phrase(start, end), ())], start
        listed = _LISTED_BEFORE.match(self.reversed, len(codes) - start) if start and codes[start - 1] == "c" else None
        if not listed or (
            "v" in codes[codes.rfind(",", 0, start - 2) + 1 : start] and codes[len(codes) - listed.end() - 1] != "s"
        ):
            return [(self.phrase(start, end), ())], start
        start = len(codes) - listed.end()
        verb_start, verb_end = link.relation
        object_ = NOUN.match(codes, verb_end) if codes[verb_end - 1] not in "if" else None
        is_joint = (
            forms[start] != "both"
            and "respectively" not in forms
            and "or" not in forms[start:end]
            and (
                self.sentence.tags[verb_start] == "VBZ"
                or (verb in BE and codes[verb_start + 1 : verb_start + 2] in "BI" and self._is_group(verb_start + 1))
                or subjects_are_joint(verb, forms[verb_start:], object_ is not None)
            )
        )
        return self._split(start, end, 1 if is_joint or self.limiting >> start & 1 else limit), start

    def _is_group(self, start: int) -> bool:
        head = start + len(self.codes[start + 1 :]) - len(self.codes[start + 1 :].lstrip("I"))
        return head < len(self.codes) and (
            self.sentence.tags[head] in ("NNS", "NNPS") or self.forms[head] in JOINT_NOUNS
        )

    def _objects(self, link: Link, verb: str, is_limited: bool, limit: int) -> tuple[list[Member], int, str] | None:
        """The object's conjuncts, where the last ends, and what kind of phrase it is."""
        codes, forms, end = self.codes, self.forms, link.relation[1]
        if (verb in ATTITUDE_VERBS or verb in FACTIVES or forms[end : end + 1] == ("that",)) and codes[
            end - 1
        ] not in "if":
            clause = _CLAUSE.match(codes, end)
            if clause:
                start = clause.start(1) - (forms[clause.start(1) - 1] in ("if", "whether"))
                return [(self.phrase(start, clause.end()), ())], clause.end(), "clause"
        match = _OBJECT.match(codes, end)
        if match is None:
            is_complete = codes[end : end + 1] in ("", ".", ",") and codes[end - 1] in "vbpgtr" and verb not in BE
            return ([(0, ())], end, "none") if is_complete and verb not in ATTITUDE_VERBS else None
        close, kind = match.end(), "noun" if match[1] else "adjective"
        if not (match[2] or match[4]):
            return [(self.phrase(end, close), ())], close, kind
        is_joint = objects_are_joint(verb, forms[end - 2], forms[end - 1] if codes[end - 1] in "if" else "")
        is_joint = is_joint or forms[close - 1] in OPEN_ENDED or (kind == "adjective" and forms[close - 1] in COLOURS)
        return self._split(end, close, 1 if is_joint or is_limited else limit), close, kind

    def _split(self, start: int, end: int, limit: int) -> list[Member]:
        whole = self.phrase(start, end)
        codes = self.codes[start:end]
        # In "an alloy of copper and tin", tags cannot tell what "tin" is listed with.
        is_unclear = "i" in codes or "f" in codes[: codes.rfind("c")] or "but" in self.forms[start:end]
        opening = start + (self.forms[start] in ("both", "either"))
        members = [self.phrase(*member.span()) for member in _MEMBER.finditer(self.codes, opening, end)]
        if not 1 < len(members) <= limit or is_unclear:
            return [(whole, ())]
        choice: Reasons = (("alternative", whole),) if "or" in self.forms[start:end] else ()
        return [(member, choice) for member in members]

    def _further(self, place: int) -> tuple[list[Tokens], int]:
        """The prepositional phrases, infinitives and adverbs after an object, and where they end."""
        found = []
        while match := _FURTHER.match(self.codes, place):
            found.append(self.phrase(*match.span(1)))
            place = match.end()
        return found, place
