"""Files and folders to records."""

from .decoding import checked_encoding
from .files import STDIN, find_files, format_of, is_gzipped, on_disk, opened
from .reader import Reader
from .whole import unpacked

__all__ = [
    "STDIN",
    "Reader",
    "checked_encoding",
    "find_files",
    "format_of",
    "is_gzipped",
    "on_disk",
    "opened",
    "unpacked",
]
