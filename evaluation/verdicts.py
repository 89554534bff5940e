"""Scores asserted triples against a reader's verdicts. A verdict belongs to a triple's exact words in one passage."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from ..routers import SentenceResult

Verdict = Literal["right", "false", "junk"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
Triple = tuple[str, ...]

_WORD = re.compile(r"\w+")


def digest(*texts: str) -> str:
    """Names a passage or a triple without giving its text."""
    return hashlib.sha256("\t".join(texts).encode()).hexdigest()[:12]


@dataclass
class Passage:
    genre: str
    id: str
    text: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """By the `digest` of a triple."""
    right: list[Triple] = field(default_factory=list)
    missed: list[Triple] = field(default_factory=list)


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            try:
                yield f"{path}:{number}", json.loads(line)
            except ValueError as error:
                raise ValueError(f"{path}:{number} is not JSON: {error}") from error


def _verdict(value: str) -> Verdict:
    if value not in VERDICTS:
        raise ValueError(f"a verdict is one of {', '.join(VERDICTS)}, not {value!r}")
    return value


def _passage(record: dict[str, Any]) -> Passage:
    judged = {tuple(item["triple"]): item["verdict"] for item in record.get("triples", ()) if item["verdict"]}
    return Passage(
        str(record.get("genre", "")),
        str(record.get("id", "")),
        record["text"],
        {digest(*triple): _verdict(verdict) for triple, verdict in judged.items()},
        [triple for triple, verdict in judged.items() if verdict == "right"],
        list(map(tuple, record.get("missed", ()))),
    )


def read_passages(paths: Iterable[Path]) -> list[Passage]:
    """A line with `text` is a passage. One with `passage` and `verdicts` adds verdicts to a passage, all by digest."""
    passages: dict[str, Passage] = {}
    labels: list[tuple[str, dict[str, Verdict]]] = []
    for place, record in (pair for path in paths for pair in _records(path)):
        try:
            if "passage" in record:
                labels.append((record["passage"], {key: _verdict(v) for key, v in record["verdicts"].items()}))
            else:
                passage = _passage(record)
                labels.append((digest(passage.text), passage.verdicts))
                passages.setdefault(digest(passage.text), passage)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{place} is no passage with verdicts: {cause}") from error
    for key, verdicts in labels:
        if key in passages:
            passages[key].verdicts = verdicts | passages[key].verdicts
    return list(passages.values())


def asserted_triples(results: Iterable[SentenceResult]) -> list[Triple]:
    return [(e.subject, e.relation, e.object) for result in results for e in result.extractions if e.asserted]


def is_found(wanted: Sequence[str], triples: Iterable[Triple]) -> bool:
    """Whether its words stand, in order, within one of the triples."""
    words = _WORD.findall(" ".join(wanted).lower())
    remainders = (iter(_WORD.findall(" ".join(triple).lower())) for triple in triples)
    return any(all(word in remaining for word in words) for remaining in remainders)


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    unjudged: int = 0
    kept: list[bool] = field(default_factory=list)
    """For each triple that was judged right, whether it is still found."""
    recovered: list[bool] = field(default_factory=list)
    """The same for each fact listed as missed."""

    def add(self, passage: Passage, triples: Sequence[Triple]) -> None:
        verdicts = [passage.verdicts.get(digest(*triple)) for triple in triples]
        self.verdicts.update(filter(None, verdicts))
        self.unjudged += verdicts.count(None)
        self.kept += [is_found(triple, triples) for triple in passage.right]
        self.recovered += [is_found(triple, triples) for triple in passage.missed]

    def share(self, verdict: Verdict) -> float | None:
        """Of the triples that have a verdict."""
        return self.verdicts[verdict] / self.verdicts.total() if self.verdicts else None


def tally_by_genre(found: Iterable[tuple[Passage, Sequence[Triple]]]) -> dict[str, Tally]:
    """Each genre's tally, and last that of "all"."""
    tallies, total = dict[str, Tally](), Tally()
    for passage, triples in found:
        total.add(passage, triples)
        if passage.genre:
            tallies.setdefault(passage.genre, Tally()).add(passage, triples)
    return dict(sorted(tallies.items())) | {"all": total}
