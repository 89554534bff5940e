"""NLTK imports SciPy's statistics wherever it finds them, for 60 MB and most of a second. Punkt needs none of them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

_is_wanted = False


def keep_nltk_light() -> None:
    """Only for the command's and the service's own processes: in a caller's, NLTK must stay whole."""
    global _is_wanted
    _is_wanted = True


@contextmanager
def importing_nltk() -> Iterator[None]:
    if not _is_wanted or "scipy" in sys.modules:
        yield
        return
    sys.modules["scipy"] = cast(Any, None)  # so importing it fails, which NLTK allows for
    try:
        yield
    finally:
        del sys.modules["scipy"]
