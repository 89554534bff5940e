"""HNN4ORT's protocol: given the two arguments, is the relation one that the judges accepted?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..extractors.hnn4ort.tagging import Pair, Query
from ..extractors.tokens import Tokens, between
from ..syntax.networks import shipped_models
from ..syntax.sentence import Sentence
from .carb import Score, harmonic_mean


def _occurrences(sentence: Sentence, phrase: str) -> list[tuple[int, int]]:
    """Each run of tokens that spells the phrase, whatever the spacing."""
    wanted, found = "".join(phrase.split()), []
    for start in range(len(sentence.words)):
        spelled, end = "", start
        while end < len(sentence.words) and len(spelled) < len(wanted) and wanted.startswith(spelled):
            spelled, end = spelled + sentence.words[end], end + 1
        found += [(start, end)] if wanted and spelled == wanted else []
    return found


def locate(sentence: Sentence, subject: str, relation: str, object_: str) -> tuple[Pair, Tokens] | None:
    """The closest place where the subject, the relation's words and the object stand in that order."""
    found, words = [], [_occurrences(sentence, word) for word in relation.split()]
    for start, end in _occurrences(sentence, subject):
        for object_start, object_end in _occurrences(sentence, object_):
            tokens, place = 0, object_start
            for spans in reversed(words):
                span = max((span for span in spans if end <= span[0] and span[1] <= place), default=None)
                if span is None:
                    break
                tokens, place = tokens | between(*span), span[0]
            else:
                found += [((start, end, object_start, object_end), tokens)] if tokens else []
    return min(found, key=lambda place: place[0][2] - place[0][1], default=None)


def _spelling(words: Sequence[str], tokens: Tokens) -> str:
    return "".join(word for token, word in enumerate(words) if tokens >> token & 1)


@dataclass
class JudgedSet:
    """The usable lines of a set, as a query for each sentence."""

    queries: list[Query]
    relations: list[list[set[str]]]
    """The accepted relations of each pair of each query."""
    lines: int
    usable_lines: int

    @classmethod
    def read(cls, folder: Path) -> "JudgedSet":
        models = shipped_models()
        numbered = (line.split("\t", 1) for line in (folder / "sentences.txt").read_text(encoding="utf-8").splitlines())
        sentences = {number: models.tokenize(text) for number, text in numbered}
        models.parse(list(sentences.values()))
        lines = [line.split("===") for line in (folder / "hnn4ort-test.txt").read_text(encoding="utf-8").splitlines()]
        accepted, usable = defaultdict(lambda: defaultdict(set)), 0
        for number, _, subject, relation, object_, *_ in lines:
            if place := locate(sentences[number], subject[1:-1], relation[1:-1], object_[1:-1]):
                accepted[number][place[0]].add(_spelling(sentences[number].forms, place[1]))
                usable += 1
        queries = [
            Query(sentences[number].forms, sentences[number].tags, list(pairs)) for number, pairs in accepted.items()
        ]
        return cls(queries, [list(pairs.values()) for pairs in accepted.values()], len(lines), usable)

    def score(self, answers: Sequence[Sequence[Tokens]], overlapping_only: bool = False) -> Score:
        """A pair overlaps if it shares a word of an argument with another pair of its sentence."""
        right = answered = total = 0
        for query, accepted, relations in zip(self.queries, self.relations, answers, strict=True):
            arguments = [between(*pair[:2]) | between(*pair[2:]) for pair in query.pairs]
            for own, wanted, relation in zip(arguments, accepted, relations, strict=True):
                if not overlapping_only or sum(bool(own & other) for other in arguments) > 1:
                    total, answered = total + 1, answered + bool(relation)
                    right += _spelling(query.forms, relation) in wanted
        precision, recall = right / max(answered, 1), right / max(total, 1)
        return Score(precision, recall, harmonic_mean(precision, recall))

    def words_between(self) -> list[list[Tokens]]:
        """The trivial baseline."""
        return [[between(pair[1], pair[2]) for pair in query.pairs] for query in self.queries]
