"""Text that can always be written as UTF-8."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """A lone surrogate cannot be written as UTF-8. Its stand-in is as long, so offsets hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
