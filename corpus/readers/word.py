"""The prose of a Word document, as it reads with its tracked changes accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .decoding import described
from .prose import LOWER, RAISE, Prose, block, joined, stated_title

MAX_XML_MEGABYTES, _MAX_MEGABYTES = 100, 1000

_PARAGRAPH, _RUN, _VALUE = qn("w:p"), qn("w:r"), qn("w:val")
# A text box is stored twice, the second time for old programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = frozenset({qn("w:del"), qn("w:moveFrom"), qn("w:rt"), _FALLBACK})
_TEXT = qn("w:t")
_CHARACTERS = {qn("w:tab"): " ", qn("w:ptab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_PROSE_STYLE = re.compile(r"(?:toc|contents|index) \d|table of figures|source code|html preformatted")
_STRUCK_OR_HIDDEN = ("w:strike", "w:dstrike", "w:vanish")
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


def word_prose(content: bytes) -> Prose:
    try:
        return _prose(_opened(content))
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, etree.XMLSyntaxError) as error:
        raise ValueError(f"a damaged Word file, or none at all ({error})") from None


def _opened(content: bytes) -> Document:
    if content.startswith(_OLD_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise ValueError("a Word file locked with a password; save a copy without one")
        raise ValueError("an Office file in the old format (.doc); save it as .docx")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("word/") for part in parts):
        raise ValueError(f"{described(content)}, not a Word file")
    xml_size = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    if xml_size > MAX_XML_MEGABYTES * 10**6 or sum(part.file_size for part in parts) > _MAX_MEGABYTES * 10**6:
        raise ValueError(f"unpacks past the limit of {MAX_XML_MEGABYTES} MB of XML or {_MAX_MEGABYTES} MB in all")
    try:
        return docx.Document(io.BytesIO(content))
    except ValueError:
        raise ValueError("a Word template, or a file with macros; save it as a plain .docx") from None


def _prose(document: Document) -> Prose:
    paragraphs = [(style, text) for style, text in _paragraphs(document) if text]
    if not paragraphs and document.element.xpath("//a:blip"):
        raise ValueError("a Word file with pictures and no text; if they are scans, run OCR on them first")
    title = next((text for style, text in paragraphs if style == "title"), "")
    heading = next((text for style, text in paragraphs[:1] if style == "heading 1"), "")
    text = joined(text for _, text in paragraphs)
    return Prose(text, title or stated_title(document.core_properties.title) or heading)


def _paragraphs(document: Document) -> Iterator[tuple[str, str]]:
    """The style and text of each, in tables and text boxes too, and then in the notes."""
    notes = [
        parse_xml(link.target_part.blob)
        for link in document.part.rels.values()
        if link.reltype in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
    ]
    styles, held = _Styles(document), ""
    for paragraph in (p for part in (document.element, *notes) for p in _within(part, _PARAGRAPH, deeply=True)):
        properties = paragraph.find(qn("w:pPr"))
        style = styles.name(properties)
        held += "" if _NOT_PROSE_STYLE.match(style) else _text(paragraph, styles)
        if _setting(properties, "w:rPr/w:del") is None:  # deleting a paragraph's end joins it to the next
            yield style, block(held, 0 if style.startswith("heading") else styles.list_depth(properties))
            held = ""
    yield "", block(held)


def _within(element: Any, tag: str, deeply: bool = False) -> Iterator[Any]:
    for child in element:
        if child.tag == tag:
            yield child
        if child.tag not in _UNSEEN and len(child) and (deeply or child.tag != tag):
            yield from _within(child, tag, deeply)


def _text(paragraph: Any, styles: "_Styles") -> str:
    pieces = []
    for run in _within(paragraph, _RUN):
        properties = run.find(qn("w:rPr"))
        if any(styles.value(properties, name) not in (None, "0", "false", "off") for name in _STRUCK_OR_HIDDEN):
            continue
        text = "".join((child.text or "") if child.tag == _TEXT else _character(child) for child in run)
        pieces.append(RAISE + text + LOWER if styles.value(properties, "w:vertAlign") == "superscript" else text)
    return "".join(pieces)


def _character(element: Any) -> str:
    """A page break may fall within a sentence."""
    return " " if element.get(qn("w:type")) in ("page", "column") else _CHARACTERS.get(element.tag, "")


class _Styles:
    """The properties of paragraphs and runs, set on them or by their styles."""

    def __init__(self, document: Document) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in document.styles.element}

    def name(self, properties: Any) -> str:
        return (_setting(self._style(properties, "w:pStyle"), "w:name") or "").lower()

    def list_depth(self, properties: Any) -> int:
        if self.value(properties, "w:numPr/w:numId") in (None, "0"):
            return 0
        level, last = self.value(properties, "w:numPr/w:ilvl") or "", self.name(properties)[-1:]
        if level.isdecimal():
            return int(level) + 1
        return int(last) if last in ("2", "3", "4", "5") else 1  # as in the style "List Bullet 2"

    def value(self, properties: Any, path: str) -> str | None:
        found = _setting(properties, path)
        if properties is None or found is not None:
            return found
        kind = "w:pPr" if properties.tag == qn("w:pPr") else "w:rPr"
        style = self._style(properties, "w:pStyle" if kind == "w:pPr" else "w:rStyle")
        for _ in range(10):  # styles may be based on one another in a ring
            if style is None or (found := _setting(style, f"{kind}/{path}")) is not None:
                break
            style = self._style(style, "w:basedOn")
        return found

    def _style(self, element: Any, link: str) -> Any:
        return self._styles.get(_setting(element, link) or "")


def _setting(element: Any, path: str) -> str | None:
    found = None if element is None else element.find(_qualified(path))
    return None if found is None else found.get(_VALUE, "true")


@cache
def _qualified(path: str) -> str:
    return "/".join(map(qn, path.split("/")))
