"""The BenchIE score: a prediction counts only if it is, word for word, a listed way to say a fact."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from .carb import Proposition, Score, harmonic_mean


@cache
def _pattern(slot: str) -> re.Pattern[str]:
    """Matches each spelling of a slot, written with a space after every word."""
    pattern, unit = "", None
    for token in slot.split():
        word = re.escape(token.replace("[", "").replace("]", "") + " ")
        if "[" in token:
            # A unit that is still open had an unmatched bracket on its first token.
            pattern += "".join((unit or [])[1:])
            unit = []
        if unit is None:
            pattern += word * ("]" not in token)
            continue
        unit.append(word)
        if "]" in token:
            pattern, unit = f"{pattern}(?:{''.join(unit)})?", None
    return re.compile(pattern + "".join((unit or [])[1:]))


@dataclass
class Cluster:
    """One fact, as every (subject, relation, object) that says it. Square brackets mark optional words."""

    spellings: list[tuple[str, str, str]]

    def is_said_by(self, slots: tuple[str, ...]) -> bool:
        return any(all(_pattern(a).fullmatch(b) for a, b in zip(spelling, slots)) for spelling in self.spellings)

    def __str__(self) -> str:
        return " | ".join(self.spellings[0]) if self.spellings else ""


def find(clusters: list[Cluster], prediction: Proposition) -> int | None:
    """The first fact that the prediction says. Further arguments count as part of its object."""
    subject, *objects = prediction.arguments or [""]
    slots = tuple(
        "".join(word + " " for word in slot.split()) for slot in (subject, prediction.relation, " ".join(objects))
    )
    return next((index for index, cluster in enumerate(clusters) if cluster.is_said_by(slots)), None)


def explicit(sentence: str, predictions: Iterable[Proposition]) -> list[Proposition]:
    """Those with no word that the sentence lacks, which alone are scored."""
    words = set(sentence.split())
    return [fact for fact in predictions if words.issuperset(" ".join([fact.relation, *fact.arguments]).split())]


def score(gold: Mapping[str, list[Cluster]], predictions: Mapping[str, list[Proposition]]) -> Score:
    hits = wrong = 0
    for sentence, clusters in gold.items():
        found = [find(clusters, prediction) for prediction in explicit(sentence, predictions.get(sentence, []))]
        hits += len(set(found) - {None})
        wrong += found.count(None)
    precision, recall = hits / max(hits + wrong, 1), hits / max(sum(map(len, gold.values())), 1)
    return Score(precision, recall, harmonic_mean(precision, recall))
