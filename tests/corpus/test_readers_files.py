import gzip
import random

import pytest
from hybrid_openie.corpus.readers import checked_encoding, find_files
from reading import read

SENTENCE = "Zoë’s café sells tea."
LAYOUTS = {"a.txt": "{}", "a.md": "{}", "a.html": "<meta charset=koi8-r><p>{}", "a.tsv": "text\n{}", "a.json": '["{}"]'}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_beats_the_option(tmp_path, name, encoding):
    content = ("\ufeff" + LAYOUTS[name].format(SENTENCE)).encode(encoding)
    assert read(tmp_path, name, content, encoding="cp1252").texts == [SENTENCE]


@pytest.mark.parametrize(
    ("tag", "actual", "option"),
    [
        ("<meta charset=iso-8859-1>", "cp1252", None),
        ('<meta http-equiv="Content-Type" content="text/html; charset=macintosh">', "mac-roman", None),
        ('<?xml version="1.0" encoding="windows-1252"?>', "cp1252", None),
        ("<meta charset=windows-1252>", "utf-8", None),
        ("<meta charset=nonsense>", "utf-8", None),
        ("<meta charset=windows-1252>", "mac-roman", "mac-roman"),
    ],
)
def test_the_option_beats_a_pages_tag_and_so_does_utf_8(tmp_path, tag, actual, option):
    assert read(tmp_path, "a.html", f"{tag}<p>{SENTENCE}".encode(actual), encoding=option).texts == [SENTENCE]


@pytest.mark.parametrize(
    ("name", "head", "line", "place"),
    [
        ("a.txt", b"", b"%s\n", "line 3001"),
        ("a.md", b"", b"%s\n", "characters 33000 to 33009"),
        ("a.html", b"<meta charset=utf-8><!-- \xff -->", b"%s ", "characters 33000 to 33009"),
        ("a.tsv", b"text\n", b"%s\n", "line 3002"),
        ("a.jsonl", b"", b'"%s"\n', "line 3001"),
    ],
)
def test_a_bad_byte_costs_only_its_sentence_or_row(tmp_path, name, head, line, place):
    found = read(tmp_path, name, head + line % b"Owls hunt." * 3000 + line % b"Zo\xeb hums." + line % b"Elk roam.")
    assert " ".join(found.texts).split() == ["Owls", "hunt."] * 3000 + ["Elk", "roam."]
    (error,) = found.errors
    assert f"{place}: not UTF-8 text" in error


def test_a_cut_file_keeps_what_it_has(tmp_path):
    assert read(tmp_path, "a.txt", "Owls hunt. Bees".encode("utf-16")[:-1]).texts[0].strip() == "Owls hunt."
    found = read(tmp_path, "a.txt.gz", gzip.compress(b"Owls hunt.\n" * 5000)[:-8])
    assert (found.texts, len(found.errors)) == (["Owls hunt.\n" * 5000], 1)


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.html"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(20), "image/png"),
        (b"{\\rtf1 Owls hunt.}", ".rtf"),
        (gzip.compress(b"Owls hunt.", mtime=0), ".gz"),
        (random.Random(1).randbytes(3000), "a binary file of an unknown kind"),
    ],
    ids=["png", "rtf", "gzip", "noise"],
)
def test_a_binary_file_is_named_for_what_it_is(tmp_path, name, content, cause):
    (error,) = read(tmp_path, name, content).errors
    assert cause in error
    assert "encoding" not in error


def test_a_whole_file_has_a_limit(tmp_path):
    (error,) = read(tmp_path, "a.md.gz", gzip.compress(b" " * 21 * 10**6, 1)).errors
    assert "limit of 20 MB" in error


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_encoding_must_be_one_of_text(name):
    with pytest.raises(ValueError, match="unknown encoding"):
        checked_encoding(name)


def test_in_a_folder_links_are_followed_and_what_is_skipped_is_said(tmp_path):
    for name in (
        "in/a.txt",
        "in/old.jsonl",
        "in/b.png",
        "in/~$c.docx",
        "in/.git/d.txt",
        "in/sub/e.md",
        "far/f.txt",
        "g.txt",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for name, target in {"linked": "../far", "again": "sub", "up": "..", "gone.txt": "nowhere"}.items():
        (tmp_path / "in" / name).symlink_to(target)
    notices = []
    files = find_files([tmp_path / "in"], notices.append, holds_results=lambda file: file.stem == "old")
    assert [str(file.relative_to(tmp_path / "in")) for file in files] == ["a.txt", "linked/f.txt", "sub/e.md"]
    assert sorted(notice.split(", such as")[0] for notice in notices) == [
        "skipping broken links (1)",
        "skipping files of unknown kinds (1)",
        "skipping links that lead back to a folder being read (2)",
        "skipping results of earlier runs (1)",
    ]
