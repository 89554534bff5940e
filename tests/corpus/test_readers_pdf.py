import textwrap

import pytest
from hybrid_openie.corpus.readers.hyphens import Unwrapper
from reading import read

PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def text(words, x, y, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET "


def column(lines, x=72, y=700, leading=12):
    return "".join(text(line, x, y - leading * number) for number, line in enumerate(lines) if line)


def pdf(*pages, trailer=""):
    """PDFium finds the objects without a table of their places."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


PARAGRAPHS = [
    f"The council of {town} bought the old mill from Ines Varga in 1921, and sold it to the Norvik Timber Company "
    f"after {number + 2} years. Nobody in {town} has worked there since Dr. Haldane closed the quarry."
    for number, town in enumerate("Aby Brandsby Colne Dunwich Ely Frome Goole Hexham Ilkley".split())
]


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("height", [2, 5, 7])
@pytest.mark.parametrize("leading", [12, 20])
@pytest.mark.parametrize("foot", ["{}", "Page {} of 9", "Mills of the North | {}", "All rights reserved. {}"])
def test_sentences_go_on_across_lines_columns_and_pages(tmp_path, columns, height, leading, foot):
    lines = [line for words in PARAGRAPHS for line in textwrap.wrap(words, 76 // columns, initial_indent="   ")]
    stacks = [lines[start : start + height] for start in range(0, len(lines), height)]
    pages = [
        text(["Mills and their owners", "Ada King"][number % 2] if len(stacks) > 3 * columns else "Mills", 72, 760)
        + "".join(column(stack, 72 + 250 * side, leading=leading) for side, stack in enumerate(stacks[first : first + columns]))
        + text(foot.format(number + 11), 250, 40)
        for number, first in enumerate(range(0, len(stacks), columns))
    ]  # fmt: skip
    assert " ".join(blocks := read(tmp_path, "a.pdf", pdf(*pages)).blocks) == " ".join(PARAGRAPHS)
    assert all(block.endswith(".") for block in blocks)


def test_headings_lists_notes_and_watermarks(tmp_path):
    first = (
        text("Mills of the North", 72, 740, 18)
        + column(["The mill sells these goods to the town:", "• flour", "   • white flour", "• oats"])
        + "BT /F 10 Tf 72 640 Td (The town bought the quarry.) Tj /F 6 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts ( Its council ap-) Tj ET "
        + text("proved the sale of the well-known mill to Ines", 72, 628)
        + text("The deed is lost.", 72, 80, 8)
        + "BT /F 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET"
    )
    found = read(tmp_path, "a.pdf", pdf(first, text("Figure 1: The mill", 72, 500) + text("Varga in May.", 72, 470)))
    assert found.records[0].title == "Mills of the North"
    assert [block.strip() for block in found.blocks] == [
        "Mills of the North",
        "The mill sells these goods to the town:",
        "- flour",
        "- white flour",
        "- oats",
        "The town bought the quarry. Its council approved the sale of the well-known mill to Ines Varga in May.",
        "The deed is lost.",
        "Figure 1: The mill",
    ]


def test_a_line_of_text_that_recurs_or_counts_the_pages_is_kept(tmp_path):
    pages = [
        [f"Mill {number} makes flour.", "", "", "Owls hunt mice.", f"Bees hum in {town}."]
        for number, town in enumerate("ABC")
    ]
    assert (
        " ".join(read(tmp_path, "a.pdf", pdf(*map(column, pages))).blocks).split()
        == " ".join(map(" ".join, pages)).split()
    )


@pytest.mark.parametrize(
    ("lines", "whole"),
    [
        (["They ap-", "proved a well-", "known plan"], "They approved a well-known plan"),
        (["They ap-", "proved phospha-", "tidyl in Bakers-", "field"], "They approved phosphatidyl in Bakersfield"),
        (["a Franco-", "German, pre-", "1990, short-", "and long-term plan"], "a Franco-German, pre-1990, short- and long-term plan"),
        (["They co-operate, and we co-", "operate"], "They co-operate, and we co-operate"),
        (["Aby-", "based firms re-", "sell it—", "often"], "Aby-based firms re-sell it—often"),
    ],
)  # fmt: skip
def test_a_hyphen_at_a_lines_end(lines, whole):
    assert Unwrapper(lines)(lines) == whole


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE, PICTURE), "a scan"),
        (pdf(PICTURE + " " + text("Scanned at Aby Library", 72, 20)), "a scan"),
        (pdf(""), "a PDF with no text"),
        (pdf(text("Owls hunt.", 72, 700), trailer=LOCK), "locked with a password"),
        (b"%PDF-1.7\n", "a damaged PDF"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_what_it_is(tmp_path, content, cause):
    (error,) = read(tmp_path, "a.pdf", content).errors
    assert cause in error
    assert "encoding" not in error


@pytest.mark.parametrize(("stated", "title"), [("Owls", "Owls"), ("Microsoft Word - owls.doc", None)])
def test_scanned_pages_among_others_are_named(tmp_path, stated, title):
    content = pdf(text("Owls hunt.", 72, 700), PICTURE, trailer="/Info 99 0 R")
    found = read(
        tmp_path, "download", content.replace(b"trailer", f"99 0 obj<</Title({stated})>>endobj\ntrailer".encode())
    )
    assert (found.texts, found.records[0].title, found.errors) == (["Owls hunt."], title, [])
    assert "were not read (2)" in found.notices[0]
