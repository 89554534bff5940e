"""Files and folders to records."""

from .files import STDIN, find_files, format_of, is_gzipped, opened
from .reader import Reader
from .whole import unpacked

__all__ = ["STDIN", "Reader", "find_files", "format_of", "is_gzipped", "opened", "unpacked"]
