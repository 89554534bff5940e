"""Shipped word tables: gzipped text, an entry to a line."""

import gzip
from collections.abc import Iterable
from pathlib import Path


def read_lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
