"""Reads gold files and other tools' output, in CaRB's and BenchIE's formats."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .benchie import Cluster
from .carb import Proposition, by_key, sentence_key

_CLUSTER = re.compile(r"\S+?\s*-->\s*Cluster\s*\d+\s*:")


@dataclass
class CarbGold:
    facts: dict[str, list[Proposition]]


@dataclass
class BenchieGold:
    facts: dict[str, list[Cluster]] = field(default_factory=dict)
    sentence_by_id: dict[str, str] = field(default_factory=dict)


Gold = CarbGold | BenchieGold


def text_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that holds text, after its place."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    return ((f"{path}, line {number}", line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def read_gold(path: Path) -> Gold:
    lines = list(text_lines(path))
    if not lines:
        raise ValueError(f"{path} is empty")
    if lines[0][1].startswith("sent_id:"):
        return _benchie_gold(lines)
    facts = defaultdict(list)
    for place, line in lines:
        sentence, *slots = line.split("\t")
        if not slots:
            raise ValueError(f"{place}: expected a sentence, a relation and arguments, separated by tabs")
        # A row of column names would otherwise count as a fact that nobody finds.
        if sentence.strip().lower() != "sentence":
            arguments = tuple(argument.strip() for argument in slots[1:] if "C: " not in argument)
            facts[sentence.strip()].append(Proposition(slots[0].strip(), arguments))
    standing = {sentence_key(sentence): sentence for sentence in facts}
    return CarbGold({standing[key]: found for key, found in by_key(facts).items()})


def _benchie_gold(lines: list[tuple[str, str]]) -> BenchieGold:
    gold, clusters = BenchieGold(), []
    for place, line in lines:
        slots = [slot.strip() for slot in line.split("-->")]
        if line.startswith("sent_id:") and "\t" in line:
            identifier, sentence = line.removeprefix("sent_id:").split("\t", 1)
            gold.sentence_by_id[identifier.strip()] = sentence
            clusters = gold.facts[sentence] = []
        elif _CLUSTER.fullmatch(line):
            clusters.append(Cluster([]))
        elif len(slots) == 3 and clusters:
            clusters[-1].spellings.append((slots[0], slots[1], slots[2]))
        else:
            raise ValueError(
                f"{place}: expected 'sent_id:N<tab>sentence', a cluster, or 'subject --> relation --> object'"
            )
    return gold


def read_predictions(path: Path, gold: Gold) -> dict[str, list[Proposition]]:
    """Predictions by sentence, from a file in the format that goes with the gold's."""
    predictions = defaultdict(list)
    for place, line in text_lines(path):
        first, *slots = (slot.strip() for slot in line.split("\t"))
        if isinstance(gold, BenchieGold):
            if len(slots) not in (2, 3):
                raise ValueError(f"{place}: expected sentence id, subject, relation and object, separated by tabs")
            predictions[gold.sentence_by_id.get(first, first)].append(Proposition(slots[1], (slots[0], *slots[2:])))
            continue
        try:
            confidence, relation = float(slots[0]), slots[1]
        except (ValueError, IndexError):
            confidence, relation = math.nan, ""
        if math.isnan(confidence):
            raise ValueError(
                f"{place}: expected sentence, confidence (as 0.5), relation and arguments, separated by tabs"
            )
        predictions[first].append(Proposition(relation, tuple(filter(None, slots[2:])), confidence))
    return predictions
