"""Scores asserted triples against a reader's verdicts. A verdict belongs to a triple's exact words in one passage."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, cast, get_args

from ..discourse.sections import split
from ..routers import Pipeline, SentenceResult
from .files import text_lines

Verdict = Literal["right", "false", "junk"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
Triple = tuple[str, ...]

_WORD = re.compile(r"\w+")


def digest(*texts: str) -> str:
    """Names a passage or a triple without giving its text."""
    return hashlib.sha256("\t".join(texts).encode(errors="replace")).hexdigest()[:12]


@dataclass
class Passage:
    genre: str
    id: str
    text: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """By the `digest` of a triple."""
    right: list[Triple] = field(default_factory=list)
    missed: list[Triple] = field(default_factory=list)

    def verdicts_on(self, triples: Iterable[Triple]) -> list[Verdict | None]:
        return [self.verdicts.get(digest(*triple)) for triple in triples]


def records(path: Path) -> Iterator[tuple[str, Any]]:
    """Each line of a JSON Lines file, after its place."""
    for place, line in text_lines(path):
        try:
            yield place, json.loads(line)
        except ValueError as error:
            raise ValueError(f"{place} is not JSON: {error}") from error


def _verdict(value: str) -> Verdict:
    if value not in VERDICTS:
        raise ValueError(f"a verdict is one of {', '.join(VERDICTS)}, not {value!r}")
    return value


def _triple(value: Any) -> Triple:
    if not (isinstance(value, list) and len(value) == 3 and all(isinstance(part, str) for part in value)):
        raise ValueError("a triple is a list of three strings")
    return tuple(value)


def _judge(passage: Passage, item: dict[str, Any]) -> None:
    if item["verdict"]:
        triple = _triple(item["triple"])
        passage.verdicts[digest(*triple)] = _verdict(item["verdict"])
        if item["verdict"] == "right":
            passage.right.append(triple)


def _passage(record: dict[str, Any]) -> Passage:
    if not isinstance(record["text"], str):
        raise ValueError("its text is not a string")
    passage = Passage(str(record.get("genre", "")), str(record.get("id", "")), record["text"])
    passage.missed = list(map(_triple, record.get("missed", ())))
    for item in record.get("triples", ()):
        _judge(passage, item)
    return passage


def _read(path: Path) -> tuple[list[Passage], list[tuple[str, dict[str, Verdict]]]]:
    passages, labels = [], []
    for place, record in records(path):
        try:
            if "passage" in record:
                labels.append((str(record["passage"]), {key: _verdict(v) for key, v in record["verdicts"].items()}))
            elif "triple" in record and passages:
                _judge(passages[-1], record)
            else:
                passages.append(_passage(record))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{place} is no passage or verdict: {cause}") from error
    return passages, labels


def read_passages(paths: Iterable[Path]) -> list[Passage]:
    """Reads files, and the `.jsonl` files of folders.

    A line with `text` is a passage, and one with `triple` a verdict on the passage above it. One with `passage` and
    `verdicts` adds verdicts to a passage, all by digest. The first verdict on a triple stands, and the first file
    that has any right or missed triples for a passage says which are looked for.
    """
    files = [_read(file) for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    passages: dict[str, Passage] = {}
    for passage in (passage for own, _ in files for passage in own):
        first = passages.setdefault(digest(passage.text), passage)
        first.verdicts = passage.verdicts | first.verdicts
        first.right, first.missed = first.right or passage.right, first.missed or passage.missed
    for key, verdicts in (label for _, own in files for label in own):
        if key in passages:
            passages[key].verdicts = verdicts | passages[key].verdicts
    return list(passages.values())


def label_lines(passages: Iterable[Passage]) -> Iterator[str]:
    """The verdicts without any text."""
    return (json.dumps({"passage": digest(p.text), "verdicts": p.verdicts}) for p in passages if p.verdicts)


def asserted_triples(results: Iterable[SentenceResult]) -> list[Triple]:
    return [(e.subject, e.relation, e.object) for result in results for e in result.extractions if e.asserted]


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def is_found(wanted: Sequence[str], triples: Iterable[Triple]) -> bool:
    """Whether its words stand, in order, within one of the triples."""
    own = words(" ".join(wanted))
    remainders = (iter(words(" ".join(triple))) for triple in triples)
    return any(all(word in remaining for word in own) for remaining in remainders)


@dataclass
class Reading:
    """What a pipeline asserts of a passage."""

    passage: Passage
    triples: list[Triple] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)

    def verdicts(self) -> list[Verdict | None]:
        return self.passage.verdicts_on(self.triples)

    def outcomes(self) -> list[tuple[float, bool]]:
        """The confidence of each triple that has a verdict, and whether it is right."""
        return [(c, verdict == "right") for c, verdict in zip(self.confidences, self.verdicts()) if verdict]

    def faults(self) -> list[tuple[str, Triple]]:
        wrong = [(verdict, t) for t, verdict in zip(self.triples, self.verdicts()) if verdict in ("false", "junk")]
        sought = [*(("lost", t) for t in self.passage.right), *(("missed", t) for t in self.passage.missed)]
        return [*wrong, *((fault, t) for fault, t in sought if not is_found(t, self.triples))]

    def form(self) -> list[str]:
        """Lines for a reader to fill in: the passage, then each triple that has no verdict. None if all have one."""
        unjudged = dict.fromkeys(t for t, verdict in zip(self.triples, self.verdicts()) if not verdict)
        passage = {"genre": self.passage.genre, "id": self.passage.id, "text": self.passage.text}
        lines = [passage, *({"verdict": "", "triple": triple} for triple in unjudged)] if unjudged else []
        return [json.dumps(line, ensure_ascii=False) for line in lines]


def readings(pipeline: Pipeline, passages: Sequence[Passage]) -> list[Reading]:
    found = [Reading(passage) for passage in passages]
    for result in pipeline.stream(item for place, p in enumerate(passages) for item in split(p.text, place)):
        reading = found[cast(int, result.document)]
        reading.triples += asserted_triples([result])
        reading.confidences += (e.confidence for e in result.extractions if e.asserted)
    return found


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    unjudged: int = 0
    kept: list[bool] = field(default_factory=list)
    """For each triple that was judged right, whether it is still found."""
    recovered: list[bool] = field(default_factory=list)
    """The same for each fact listed as missed."""

    def add(self, passage: Passage, triples: Sequence[Triple]) -> None:
        verdicts = passage.verdicts_on(triples)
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
