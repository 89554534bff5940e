"""Text to sentences: layout first, then the stops within each block."""

import re
from collections.abc import Callable, Iterator

from .features import without_controls
from .layout import blocks
from .stops import STOP, ends_sentence

# A number or letter that opens a sentence within a line: "2. Lab fees", "(b) The buyer", "4.1.2 Notices".
_LABEL = re.compile(
    r"""(?: \d{1,2}[.)] | \((?:\d{1,2}|[a-zA-Z]|[ivx]{2,5})\) | [a-h]\)
    | \d{1,2}(?:\.\d{1,2}){2,4}\.? | \d{1,2}\.\d{1,2}\.
    | (?:\d{1,2}\.\d{1,2} | [A-Z]\. | [IVX]{2,5}\.) (?=\s++(?:The|This|Each|Any|All|An?|If|In|No|You|We)\s)
    | [•◦▪‣●] | (?<=\.\ )- ) \s++ (?=["“(]?[A-Z])""",
    re.VERBOSE,
)
_CHARACTERS_BETWEEN_CHECKS = 10_000


def split_sentences(text: str, checkpoint: Callable[[], None] = lambda: None) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without surrounding space or list and heading markers.

    Lazy, and linear in time. A text may run long with no sentence to give, so `checkpoint` is called every few
    milliseconds of work; it can raise to stop the work.
    """
    text = without_controls(text)
    for start, end in blocks(text, checkpoint):
        checked = start = _after_label(text, start, end)
        for stop in STOP.finditer(text, start, end):
            if stop.end() > checked + _CHARACTERS_BETWEEN_CHECKS:
                checked = stop.end()
                checkpoint()
            if stop.start() >= start and ends_sentence(stop, start):
                yield start, stop.start("space")
                start = _after_label(text, stop.end(), end)
        yield start, end


def _after_label(text: str, start: int, end: int) -> int:
    label = _LABEL.match(text, start, end)
    return label.end() if label else start
