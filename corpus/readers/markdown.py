"""The prose of a Markdown document, with the extensions that GitHub and note-taking programs have made usual."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from .html import html_prose
from .prose import Prose

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?=(?:#.*\n|\n)*[\w -]+:)|\+\+\+\n)((?s:.*?))\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"^title\s?[:=][ \t]*(?![>|])(.*)", re.MULTILINE | re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]{1,100}\]")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\](?!\()")
# A task's box or a callout's kind before a block, and an id after it.
_LABELS = re.compile(r"\A\[(?:[ xX]\](?= )|![A-Za-z]+\][+-]?)|\{#[\w:.-]+\}\Z")


def markdown_prose(markdown: str) -> Prose:
    markdown = markdown.replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(markdown)
    prose = html_prose(_parser().render(markdown[front.end() :] if front else markdown))
    title = _TITLE.search(front[1]) if front else None
    return prose._replace(title=(title and title[1].strip().strip("\"'")) or prose.title)


@cache
def _parser() -> MarkdownIt:
    # Past `maxNesting` the library drops text, and a level of a list counts twice.
    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    # The plugin's own rule for marks takes quadratic time on unclosed ones.
    parser.inline.ruler.at("footnote_ref", _footnote_mark)
    for token in ("footnote_reference_open", "footnote_reference_close"):
        parser.add_render_rule(token, lambda *_: "")
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.core.ruler.before("inline", "labels", _drop_labels)
    return parser


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    mark = _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    if mark:
        state.pos = mark.end()
    return bool(mark)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """`[[Page]]`, `[[Page#Part]]` and `[[Page|its name]]` read as their names; `![[a picture]]` as nothing."""
    link = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if link:
        if not silent and not link[1]:
            page, _, part = link[2].partition("#")
            state.pending += (link[3] or page or part).strip()
        state.pos = link.end()
    return bool(link)


def _drop_labels(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = _LABELS.sub("", token.content)
