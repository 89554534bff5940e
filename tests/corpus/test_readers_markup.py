import io
import zipfile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hybrid_openie.corpus.readers.html import MAX_DEPTH
from reading import read


@pytest.mark.parametrize(
    ("html", "blocks"),
    [
        ('<head><script src="x"/><style/><title/></head><p>Owls hunt.', ["Owls hunt."]),
        ("<title>Birds</title><main>Owls hunt.</main></html><p>Bees hum.", ["Owls hunt.", "Bees hum."]),
        ('<s>Elk</s><strike>Ants</strike><span style="text-decoration: line-through">Bees</span><ins>Owls</ins> hunt.', ["Owls hunt."]),
        ('<div style="display:none">Ants dig.</div><p hidden>Elk roam.<p>Owls hunt.', ["Owls hunt."]),
        ("<fieldset><legend>Owls</legend>Bees</fieldset><details>Ants</details>Elk<pre>x</pre>Cod", ["Owls", "Bees", "Ants", "Elk", "Cod"]),
        ("Owls hunt<sup>3,4</sup> mice.<sup>[note 1]</sup>Bees hum<sup>a</sup>.", ["Owls hunt mice. Bees hum."]),
        ('It opened in 1990<sup>2</sup> with 40<a href="#n"><sup>3</sup></a> or 50<sup><a href="#n">4</a></sup> beds.<a href="#n">[5]</a>', ["It opened in 1990 with 40 or 50 beds."]),
        ("It is 3×10<sup>−4</sup> km<sup>2</sup>, or 2<sup>k</sup> mol<sup>-1</sup>.", ["It is 3×10⁻⁴ km², or 2^k mol⁻¹."]),
        ("On the 4<sup>th</sup>, Ca<sup>2+</sup> met <sup>14</sup>C and H<sub>2</sub>O.", ["On the 4th, Ca2+ met 14C and H2O."]),
        ("<p><sup>1</sup>An owl hunts.<p>ap&shy;proved", ["An owl hunts.", "approved"]),
        ("They sell:<ol><li><p>tea</p><p>Hot.</p><ul><li>green</ul><li>jam</ol>End", ["They sell:", "- tea", "Hot.", "  - green", "- jam", "End"]),
        ("", []),
    ],
)  # fmt: skip
def test_html(tmp_path, html, blocks):
    found = read(tmp_path, "a.html", html)
    assert (found.blocks, found.errors) == (blocks, [])


@pytest.mark.parametrize("tag", ["<div>", "<font size={}>x", "<ul><li id={}>x"])
def test_html_that_nests_past_the_limit_is_one_bad_record(tmp_path, tag):
    found = read(tmp_path, "a.html", "".join(tag.format(number) for number in range(3 * MAX_DEPTH)))
    assert (found.texts, len(found.errors)) == ([], 1)
    assert "limit of 4,000" in found.errors[0]


def test_sloppy_html_within_the_limit_is_read_whole(tmp_path):
    page = "".join(f"<p><font size={number}>Owls hunt.</p>" for number in range(3 * MAX_DEPTH))
    assert read(tmp_path, "a.html", "<div>" * 3000 + page).blocks == ["Owls hunt."] * 3 * MAX_DEPTH


@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("Owls hunt[^a] mice.[^lost]\n\n[^a]: At night.\n\n    Mostly.\n\n[^b]: Bees", ["Owls hunt mice.", "At night.", "Mostly.", "Bees"]),
        ("[[Ada King|Ada]] met [[Al#Life]].![[al.png]] Type `[[x]]`.", ["Ada met Al. Type [[x]]."]),
        ("Owls hunt ~~bees~~ mice[[1]](#n).", ["Owls hunt mice."]),
        ("They sell:\n1. tea\n   - [x] green\n2. jam", ["They sell:", "- tea", "  - green", "- jam"]),
        ("## Owls {#owls}\n> [!NOTE]\n> They hunt.", ["Owls", "They hunt."]),
        ("---\n\nOwls hunt.\n\n---\nBees hum.", ["Owls hunt.", "Bees hum."]),
        ("Owls\0hunt.", ["Owls hunt."]),
        (">" * 30 + " Owls hunt.", ["Owls hunt."]),
    ],
)  # fmt: skip
def test_markdown(tmp_path, markdown, blocks):
    assert read(tmp_path, "a.md", markdown).blocks == blocks


@pytest.mark.parametrize(
    ("name", "content", "title"),
    [
        ("a.html", "<title>Ada King - Lives</title><h1>Ada King</h1>", "Ada King"),
        ("a.html", "<title>Ada\n King</title><h1>Lives</h1><svg><title>Icon</title></svg>", "Ada King"),
        ("a.html", "<p>Owls hunt.", None),
        ("a.md", "# Ada *King*\n# Notes", "Ada King"),
        ("a.md", '---\r\ndate: 1843\r\ntitle: "Ada King"\r\n---\r\n# Notes', "Ada King"),
        ("a.md", "+++\ntitle = 'Ada King'\n+++\nOwls hunt.", "Ada King"),
    ],
)
def test_a_documents_own_title(tmp_path, name, content, title):
    assert read(tmp_path, name, content).records[0].title == title


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_in_reading_order_with_lists_tables_and_notes(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "A running head"
    document.add_heading("Ada King", 0)
    document.add_paragraph("They sell:")
    document.add_paragraph("tea", "List Number")
    document.add_paragraph("green", "List Bullet 2")
    row = document.add_table(1, 3).rows[0]
    row.cells[0].merge(row.cells[1]).text = "Owls hunt"
    row.cells[2].text = "Bees hum"
    document.add_paragraph("Elk roam.")
    notes = f"<w:footnotes {nsdecls('w')}><w:footnote><w:p>{run('Ants dig.')}</w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    found = read(tmp_path, "a.docx", saved(document))
    assert found.blocks == [
        "Ada King",
        "They sell:",
        "- tea",
        "  - green",
        "Owls hunt",
        "Bees hum",
        "Elk roam.",
        "Ants dig.",
    ]
    assert found.records[0].title == "Ada King"


def test_word_reads_as_if_changes_were_accepted(tmp_path):
    document = docx.Document()
    body = f"""<w:sdt {nsdecls("w")}><w:sdtContent><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>
        <w:del><w:r><w:delText>Bees</w:delText></w:r></w:del><w:ins>{run("Owls ")}</w:ins></w:p><w:p>
        {run("never ", "<w:strike/>")}{run("seldom ", "<w:vanish/>")}{run("hunt ", '<w:strike w:val="0"/>')}
        <w:moveFrom>{run("ants")}</w:moveFrom><w:r><w:instrText>REF x</w:instrText></w:r>
        <w:hyperlink>{run("10")}</w:hyperlink>{run("3", '<w:vertAlign w:val="superscript"/>')}{run(" mice.")}
        {run("1", '<w:vertAlign w:val="superscript"/>')}</w:p></w:sdtContent></w:sdt>"""
    document.element.body.insert(0, parse_xml(body))
    found = read(tmp_path, "misnamed.txt", saved(document))
    assert (found.texts, found.records[0].title) == (["Owls hunt 10³ mice."], None)


def zipped(name, content):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old format (.doc)"),
        (lambda: saved(docx.Document())[:-900], "damaged Word file"),
        (lambda: zipped("word/document.xml", "<a/>"), "damaged Word file"),
        (lambda: zipped("notes.txt", "Owls hunt."), "(application/zip), not a Word file"),
        (lambda: zipped("word/document.xml", bytes(101 * 10**6)), "past the limit of 100 MB"),
    ],
)
def test_a_word_file_that_cannot_be_read_says_what_it_is(tmp_path, make, cause):
    (error,) = read(tmp_path, "a.docx", make()).errors
    assert cause in error
