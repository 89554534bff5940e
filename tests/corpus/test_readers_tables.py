import csv
import gzip
import io
import json
import os
import threading

import pytest
from hybrid_openie.corpus.readers import Reader
from hybrid_openie.corpus.records import ReadOptions
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import read


def texts(tmp_path, name, content, **options):
    found = read(tmp_path, name, content, **options)
    assert found.errors == []
    return found.texts


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("n,kind,body\n1,photo,Owls hunt.\n2,text,Bees hum.\n3,photo,Ants dig.\n", "'n', 'kind', 'body'"),
        ("kind;body\nphoto;owls\ntext;bees\nphoto;ants\n", "'kind', 'body'"),
        (",kind,body\n0,text,bees\n1,photo,ants\n", "'', 'kind', 'body'"),
        ("kind,body\r\r\nphoto,owls\r\r\ntext,bees\r\r\nphoto,ants\r\r\n", "'kind', 'body'"),
        ("Survey\n\nkind,body\ntext,bees\nphoto,ants\n", "'kind', 'body'"),
        ("kind\nphoto\ntext\nvideo\n", "'kind'"),
        ("body\nWe print maps, text, and tables\nOwls hunt\n", "'body'"),
    ],
)
def test_a_data_row_never_becomes_the_header(tmp_path, content, columns):
    found = read(tmp_path, "a.csv", content)
    assert found.texts == []
    assert f"no column is named 'text'; its columns are {columns}." in found.errors[0]


@pytest.mark.parametrize(
    "title", ["Owls\n", "Owls, by county\n\n", "Exported:,2024-05-01\n,\n", "# a,b,c\n", "Owls,,\n"]
)
def test_a_title_may_stand_above_the_header(tmp_path, title):
    assert texts(tmp_path, "a.csv", title + "id,text\n1,Owls hunt.\n2,Bees hum.\n") == ["Owls hunt.", "Bees hum."]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_one_column_has_no_delimiter(tmp_path, name):
    rows = ["Owls hunt.", "We print maps, text, and tables; they sell.", '"No," she said.']
    assert texts(tmp_path, name, "\n".join(["text", *rows])) == rows


@pytest.mark.parametrize(
    ("rows", "is_ambiguous"),
    [
        (['"Owls hunt.', "Bees hum.", 'Ants dig."'], True),
        (['"Owls hunt."', "Bees hum."], True),
        (['"Owls hunt," she said.', "Bees hum."], False),
        (['"Owls hunt.', "Bees hum."], False),
        (['"Owls hunt."', 'She said "no".'], False),
        (["Bees hum."] * 100 + ['"Owls hunt.', 'Ants dig."'], True),
    ],
)
@pytest.mark.parametrize("layout", ["{1}\t{0}", "{0}\t{1}", "{0}"])
def test_a_plain_tsv_keeps_its_rows_and_quotation_marks(tmp_path, rows, is_ambiguous, layout):
    content = "\n".join(layout.format(row, n or "id") for n, row in enumerate(["text", *rows]))
    found = read(tmp_path, "a.tsv", content)
    assert (found.texts, found.errors, len(found.notices)) == (rows, [], is_ambiguous)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("cell", ['She said "no".', "Owls\nhunt.", "Owls\thunt.", '"Owls hunt."', 'A "b"\n\nc.'])
def test_a_spreadsheets_tsv_reads_as_saved(tmp_path, quoting, cell):
    csv.writer(content := io.StringIO(), "excel-tab", quoting=quoting).writerows(
        [("id", "text"), (1, cell), (2, "Hi.")]
    )
    found = read(tmp_path, "a.tsv.gz", gzip.compress(content.getvalue().encode("utf-16")))
    assert (found.texts, found.errors, found.notices) == ([cell, "Hi."], [], [])


def test_the_user_can_say_whether_cells_are_quoted(tmp_path):
    content = 'id\ttext\n1\t"In May, owls hunt."\n2\tBees hum.\n'
    excel = read(tmp_path, "a.tsv", content)
    assert (excel.texts[0], "--no-quoted" in excel.notices[0]) == ("In May, owls hunt.", True)
    typed = read(tmp_path, "a.tsv", content, quoted=False)
    assert (typed.texts[0], typed.notices) == ('"In May, owls hunt."', [])


def test_a_tsv_may_come_through_a_pipe(tmp_path):
    rows = ["Bees hum."] * 80 + ['"Owls hunt.', '"Ants dig," she said.']
    os.mkfifo(pipe := tmp_path / "a.tsv")
    threading.Thread(target=pipe.write_text, args=["text\tid\n" + "\t\n".join(rows) + "\t"]).start()
    assert [record.text for record in Reader([pipe], ReadOptions())] == rows


def test_an_unclosed_quotation_mark_costs_one_row(tmp_path):
    found = read(tmp_path, "a.csv", 'id,text\n1,"Owls hunt.\n2,Bees hum.\n3,"Ants, too."\n4,Elk roam.\n')
    assert found.texts == ["Bees hum.", "Ants, too.", "Elk roam."]
    assert found.errors == [f"{tmp_path / 'a.csv'}, line 2: a quotation mark is not closed or not doubled"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text('ab ",;\n\t', min_size=1).map("x{}x".format), min_size=1), st.sampled_from(",;|"))
def test_whatever_a_csv_writer_saves_comes_back(tmp_path_factory, cells, delimiter):
    csv.writer(content := io.StringIO(), delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert texts(tmp_path_factory.getbasetemp(), "a.csv", content.getvalue()) == cells


ROWS = [{"id": 7, "Title": "Owls", "text": "Owls hunt ]."}, {"id": "b", "score": float("nan"), "text": "Zoë hums."}]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        "\n".join(json.dumps(row, indent=1) for row in ROWS),
        "\n".join(map(json.dumps, ROWS)),
    ],
)
def test_json_as_an_array_indented_or_by_lines(tmp_path, name, content):
    found = read(tmp_path, name, content)
    assert [(r.document, r.title, r.text) for r in found.records] == [
        (7, "Owls", "Owls hunt ]."),
        ("b", None, "Zoë hums."),
    ]
    assert found.errors == []


def test_a_long_array_streams_and_a_cut_one_keeps_its_items(tmp_path):
    items = [f"Owl {number} hunts." for number in range(20_000)]
    assert texts(tmp_path, "a.json", json.dumps(items)) == items
    found = read(tmp_path, "a.json", json.dumps([3, *items])[:-5])
    assert found.texts == items[:-1]
    assert [error.split(", ")[1][:22] for error in found.errors] == ["item 1: expected a JSO", "from item 20001 on: no"]


def test_a_title_comes_from_the_named_column(tmp_path):
    found = read(tmp_path, "a.csv", "title,head,text\nA,Owls,They hunt.\nB,,Bees hum.\n", title_column="head")
    assert [record.title for record in found.records] == ["Owls", None]
    assert "no row has a title in 'name'" in read(tmp_path, "a.csv", "text\nHi.", title_column="name").notices[0]


def test_missing_values(tmp_path):
    (record,) = read(tmp_path, "a.json", '[{"text": NaN}, {"id": NaN, "title": NaN, "text": "Hi."}]').records
    assert (record.document, record.title) == (f"{tmp_path / 'a.json'}:2", None)
    assert "'text' is empty in every row" in read(tmp_path, "a.csv", "id,text\n1,\n2,").notices[0]
