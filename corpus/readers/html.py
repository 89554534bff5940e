"""The prose of an HTML page.

The parser hands over tags as it meets them, and builds no tree. A browser's way of mending unclosed tags can take
memory and time in the square of a page's size.
"""

import re
from collections.abc import Mapping
from typing import Literal

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .prose import LOWER, RAISE, Prose, block, joined

MAX_DEPTH = 4000

_NOT_PROSE = frozenset(
    "script style template noscript noframes iframe svg canvas audio video pre xmp nav select datalist button textarea "
    "rt rp annotation annotation-xml del s strike".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre search section summary table td "
    "textarea th tr ul xmp".split()
)
_UNSEEN_ROLES = frozenset({"navigation", "doc-noteref", "doc-backlink", "doc-pagebreak"})
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|line-through", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_LINK_MARK = re.compile(r"\s*(?:\[\w{1,3}\]|[↩↑¶§#^*†‡]\W?)\s*")
_CHUNK = 1 << 14

_Part = Literal["unseen", "title", "item", "raised", "anchor", "plain"]


def html_prose(html: str) -> Prose:
    page = _Page()
    parser = etree.HTMLParser(target=page, huge_tree=True)
    for start in range(0, len(html) + 1, _CHUNK):
        parser.feed(html[start : start + _CHUNK] or " ")
    return parser.close()


def _part(tag: str, attributes: Mapping[str, str]) -> _Part:
    if tag in _NOT_PROSE:
        return "unseen"
    if attributes:
        style = attributes.get("style", "")
        is_hidden = attributes.get("hidden", "until-found") != "until-found" or _UNSEEN_STYLE.search(style)
        # A page may be hidden whole until its scripts have run.
        if (is_hidden and tag not in ("html", "body")) or attributes.get("role") in _UNSEEN_ROLES:
            return "unseen"
        if _RAISED_STYLE.search(style):
            return "raised"
        if tag == "a" and "href" in attributes:
            return "anchor"
    return "raised" if tag == "sup" else "item" if tag == "li" else "title" if tag == "title" else "plain"


class _Page:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._pieces: list[str] = []
        self._open: list[tuple[_Part, int, int]] = []
        """Each open element, with how many blocks and pieces came before it."""
        self._unseen = self._list_depth = 0
        self._opens_item = False
        self._holds_link = False
        self._title = self._heading = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise ValueError(f"its tags nest deeper than the limit of {MAX_DEPTH:,}; are some never closed?")
        part = "unseen" if self._unseen else _part(tag, attributes)
        if not self._unseen and (tag in _BLOCKS or part == "title"):
            self._end_block()
        if part == "unseen":
            self._unseen += 1
        elif part == "item":
            self._list_depth += 1
            self._opens_item = True
        elif tag == "br":
            self._pieces.append("\n")
        elif part == "raised":
            self._holds_link = False
        self._open.append((part, len(self._blocks), len(self._pieces)))

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text.replace("\n", " "))

    def end(self, tag: str) -> None:
        part, blocks, first = self._open.pop()
        if part == "unseen":
            self._unseen -= 1
        elif part == "title":
            self._title = self._title or block("".join(self._pieces))
            self._pieces.clear()
        elif part in ("raised", "anchor") and blocks == len(self._blocks) and len(self._pieces) - first < 50:
            self._end_inline(part, first)
        elif tag in _BLOCKS:
            self._end_block()
            if tag == "h1" and not self._heading and len(self._blocks) > blocks:
                self._heading = self._blocks[-1]
        if part == "item":
            self._list_depth -= 1
            self._opens_item = False

    def close(self) -> Prose:
        self._end_block()
        # A page's title often goes on to name its site.
        is_heading = self._heading and (not self._title or self._title.startswith(self._heading))
        return Prose(joined(self._blocks), self._heading if is_heading else self._title)

    def _end_inline(self, part: _Part, first: int) -> None:
        """Raised text that is a link, or holds one, is a footnote mark whatever it stands on."""
        text = "".join(self._pieces[first:])
        if part == "anchor":
            self._holds_link = True
            if _LINK_MARK.fullmatch(text) or (text.startswith(RAISE) and text.find(LOWER) == len(text) - 1):
                del self._pieces[first:]
        else:
            self._pieces[first:] = [] if self._holds_link else [RAISE, text, LOWER]

    def _end_block(self) -> None:
        if self._pieces:
            if text := block("".join(self._pieces), self._list_depth * self._opens_item):
                self._blocks.append(text)
                self._opens_item = False
            self._pieces.clear()
