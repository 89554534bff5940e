"""The passages whose triples have verdicts: those of a data folder, and those that `labels.jsonl` finds in `genres`.

Every verdict is model-labelled. A line of `labels.jsonl` gives a passage's digest, its document and offsets if it is
from `genres`, and verdicts by the digests of triples. Those marked `held_out` were judged last, and nothing is fitted
to them.
"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from ...evaluation.verdicts import Passage, digest, read_passages

LABELS = Path(__file__).parent / "labels.jsonl"


def judged_passages(data: Path) -> list[Passage]:
    """Those to fit to."""
    return read_passages([*sorted(data.glob("verdicts/*.jsonl")), LABELS]) + list(sampled_passages(data, False))


def sampled_passages(data: Path, held_out: bool) -> Iterator[Passage]:
    documents = {}
    for path in data.glob("genres/*.jsonl.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            documents |= {document["id"]: document["text"] for document in map(json.loads, lines)}
    for label in map(json.loads, LABELS.read_text().splitlines()):
        if "start" in label and label.get("held_out", False) == held_out:
            text = documents[label["id"]][label["start"] : label["end"]]
            if digest(text) != label["passage"]:
                raise ValueError(f"the text of {label['id']} is not the one that was judged")
            yield Passage(label["genre"], label["id"], text, label["verdicts"])
