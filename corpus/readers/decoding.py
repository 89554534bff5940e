"""Bytes to text, in which a byte that does not decode leaves a mark, and so costs only its own sentence or row."""

import codecs
import io
import re

UNDECODED = "\ufdd0"
"""Unicode keeps this character for a program's own use."""

_CONTROL = re.compile("[\0-\6\x0e-\x19\x1c-\x1f]")
_MARK_UNDECODED = "hybrid-openie-mark"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, error.end))  # pyright: ignore[reportAttributeAccessIssue]


def checked_encoding(encoding: str | None) -> str | None:
    try:
        return encoding and io.TextIOWrapper(io.BytesIO(), codecs.lookup(encoding).name.removesuffix("-sig")).encoding
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}") from None


def text_of(file: io.BufferedReader, encoding: str | None) -> io.TextIOWrapper:
    """By the byte-order mark, else in `encoding`, else in UTF-8. Line ends stay as they are."""
    opening, marked = file.peek(4)[:4], None
    if not opening.isascii():
        from bs4.dammit import EncodingDetector  # slow to import

        rest, marked = EncodingDetector.strip_byte_order_mark(opening + b"  ")
        file.read(len(opening) + 2 - len(rest))
    return io.TextIOWrapper(file, marked or encoding or "utf-8", _MARK_UNDECODED, newline="")


def declared_encoding(page: bytes) -> str | None:
    """What a page's tag says, as browsers take it. On a page that is UTF-8 all through, any other tag is stale."""
    if UNDECODED not in page.decode("utf-8", _MARK_UNDECODED):
        return None
    import webencodings
    from bs4.dammit import EncodingDetector

    label = EncodingDetector.find_declared_encoding(page[:100_000], is_html=True, search_entire_document=True)
    encoding = webencodings.lookup(label or "")
    return encoding.codec_info.name if encoding and encoding.name not in ("replacement", "x-user-defined") else None


def wrong_encoding(text: io.TextIOWrapper) -> str:
    return f"not {text.encoding.upper()} text; name its encoding with --encoding, such as cp1252"


def refuse_binary(text: io.TextIOWrapper, opening: bytes) -> None:
    """Raises if a file that opens with these bytes is not text, and says what it is."""
    sample = opening.decode(text.encoding, "replace")
    if len(_CONTROL.findall(sample)) <= 2 + len(sample) / 50 and not sample.startswith(("{\\rtf", "%!PS")):
        return
    for encoding, high, low in (("utf-16-le", opening[1::2], opening[::2]), ("utf-16-be", opening[::2], opening[1::2])):
        if high.count(0) > 0.8 * len(high) and 0 not in low:
            raise ValueError(f"UTF-16 text with no byte-order mark; read it with --encoding {encoding}")
    raise ValueError(f"{described(opening)}, not text; save it as text, CSV, HTML, PDF or Word (.docx)")


def described(content: bytes) -> str:
    import filetype

    kind = filetype.guess(content)
    return f"a file of the kind .{kind.extension} ({kind.mime})" if kind else "a binary file of an unknown kind"
