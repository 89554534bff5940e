"""The prose of an HTML or Markdown document, with a blank line between blocks."""

import re
from functools import cache

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

# Code, navigation and footnote marks are no prose.
_NOT_PROSE = "head, script, style, template, noscript, svg, pre, nav, select, button, [hidden], sup:has(a), rt"
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, section, article, header, footer, aside, "
    "main, figcaption, caption, summary, address, ul, ol, table, hr, pre"
)
_BLOCK_END, _LINE_END = "\u2029", "\u2028"
_FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n---\s*\n", re.DOTALL)


def html_text(html: str) -> str:
    page = LexborHTMLParser(html)
    for node in page.css(_BLOCKS):
        node.insert_before(_BLOCK_END)
        node.insert_after(_BLOCK_END)
    for node in page.css("br"):
        node.insert_after(_LINE_END)
    for node in reversed(page.css(_NOT_PROSE)):  # the inner ones first
        node.decompose()
    blocks = (page.root.text() if page.root else "").split(_BLOCK_END)
    tidied = ("\n".join(" ".join(line.split()) for line in block.split(_LINE_END)).strip() for block in blocks)
    return "\n\n".join(filter(None, tidied))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown_text(markdown: str) -> str:
    return html_text(_markdown().render(_FRONT_MATTER.sub("", markdown)))
