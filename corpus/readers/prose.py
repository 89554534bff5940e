"""What the readers of formatted documents give, and their common treatment of list items and raised text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

RAISE, LOWER = "\ufdd1", "\ufdd2"
"""A reader puts these around a superscript."""

_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_NOTE_MARK = re.compile(
    r"\[.*\]|[\s,;]*|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*∗†‡§¶#]+)(?:[\s,;–−-]+(?:\d{1,3}|[a-z*∗†‡]))*[),]?"
)
_EXPONENT = re.compile(r"[-−–+]?(?:\d+(?:[./]\d+)?|[a-z])")
# What an exponent stands on: a number that is no year, a unit, a variable or a bracketed sum.
_BASE = re.compile(
    r"(?:(?<![\w.,-])(?:\d{1,3}|\d+\.\d+)|(?<![^\W\d])(?<!['’.-])(?:[^\W\d_]|[kcmnµμd]m|ft|yd|mi|mc|sin|cos|tan)"
    r"|\d in|[+−=/*]\s?\w+\))$"
)
_SUPERSCRIPTS = str.maketrans("0123456789+-−–n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ")
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])(?! [a-z])|[HCNOFP]\b")
_NO_TITLE = re.compile(r"^(?:untitled|word document$|microsoft word|document\d*$)|\.[a-z]{3,4}$", re.IGNORECASE)
_DEEPEST_INDENT = 8


class Prose(NamedTuple):
    text: str
    """Blocks with a blank line between them."""
    title: str = ""
    notice: str | None = None


def stated_title(title: str) -> str:
    """From a file's properties, where programs also put its file name or a placeholder."""
    return "" if _NO_TITLE.search(title.strip()) else title.strip()


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def block(text: str, list_depth: int = 0) -> str:
    """A paragraph, heading, cell or list item, in which only "\\n" breaks a line."""
    if RAISE in text or LOWER in text:
        text = _RAISED.sub(_lowered, text.replace(LOWER + RAISE, "")).replace(RAISE, "").replace(LOWER, "")
    text = "\n".join(" ".join(line.split()) for line in text.replace("\xad", "").split("\n")).strip()
    return "  " * min(list_depth - 1, _DEEPEST_INDENT) + "- " + text if text and list_depth else text


def _lowered(raised: re.Match[str]) -> str:
    """An exponent stays raised or gets a caret, a footnote mark goes, and the rest ("1st", "Ca2+") is plain."""
    text, start, end = raised[1].strip(), raised.start(), raised.end()
    before, after = raised.string[max(start - 12, 0) : start], raised.string[end : end + 4]
    space = " " * raised[1][-1:].isspace()
    is_negative = text.startswith(("-", "−", "–")) and before[-1:].isalnum()
    if _EXPONENT.fullmatch(text) and (is_negative or _BASE.search(before)):
        raised_text = text.translate(_SUPERSCRIPTS)
        return ("^" + text if any(map(str.isascii, raised_text)) else raised_text) + space
    is_isotope = text.isdigit() and not before[-1:].strip("([").strip() and not space and _ELEMENT.match(after)
    if is_isotope or not _NOTE_MARK.fullmatch(text):
        return raised[1]
    return " " if after[:1].isalpha() else space
