import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hybrid_openie.corpus.readers import Reader, unpacked
from hybrid_openie.corpus.records import BadRecord, ReadOptions, Record
from hybrid_openie.corpus.runs import extract_records
from hybrid_openie.discourse.sections import SECTION_CHARACTERS
from hybrid_openie.routers import Pipeline
from parses import spelled
from processes import SENTENCES

FACTS = ["Zoë | sells | tea", "Al | owns | a mill"]
SAVED = {
    "plain.txt": "Zoë sells tea. Al owns a mill.\n",
    "windows.TXT": "\ufeffZoë sells\r\ntea. Al owns a\r\nmill.\r\n\r\n",
    "old-mac.txt": "Zoë sells tea\r\rAl owns a mill\r",
    "notes.md": "---\ntitle: It is no fact\n---\n# Tea\n**Zoë** sells [tea](http://x.test).\n\n```\nCode is code.\n```\n- Al owns a mill",
    "page.html": "<title>It is x</title><nav>Go home</nav><p>Zo&euml; <b>sells</b>\n\n tea<sup><a>[1]</a></sup><li>Al owns a mill<script>a is b</script>",
    "rows.jsonl": '\ufeff{"Text": "Zoë sells tea."}\r\n\n"Al owns a mill."\n{"text": null}',
    "rows.csv": 'id,text\n1,Zoë sells tea.\n2,"Al owns\na mill."\n',
    "excel.csv": "\ufeffsep=;\r\nExport of text, May;;\r\n;;\r\nID; Text ;\r\n1;Zoë sells tea.;\r\n;;\r\n\r\n2;Al owns a mill.;\r\n",
    "one-column.csv": "text\nZoë sells tea.\n\nAl owns a mill.\n",
    "rows.tsv": "text\tid\nZoë sells tea.\ta\nAl owns a mill.\tb\n",
}


def read(path, **options):
    records = list(unpacked(Reader([path], ReadOptions(**options))))
    results = [result for _, result in extract_records(Pipeline(), [r for r in records if isinstance(r, Record)])]
    return results, [str(record) for record in records if isinstance(record, BadRecord)]


def facts(results):
    return [fact for result in results for fact in spelled(result.extractions)]


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("zipped", [False, True])
def test_files_as_people_save_them(tmp_path, name, zipped):
    path, content = tmp_path / (name + ".gz" * zipped), SAVED[name].encode()
    path.write_bytes(gzip.compress(content) if zipped else content)
    results, errors = read(path)
    assert (facts(results), errors) == (FACTS, [])


def test_parquet_with_named_columns(tmp_path):
    pq.write_table(
        pa.table({"body": ["Zoë sells tea.", None, "Al owns a mill."], "key": [5, 6, 7]}),
        path := tmp_path / "a [1].parquet",
    )
    (zipped := tmp_path / "a.parquet.gz").write_bytes(gzip.compress(path.read_bytes()))
    for file in (path, zipped):
        results, errors = read(file, text_column="body", id_column="key")
        assert (facts(results), [result.document for result in results], errors) == (FACTS, [5, 6, 7], [])
    assert "no column 'text' among body, key" in read(path)[1][0]


@pytest.mark.parametrize(
    ("name", "content", "kept", "cause"),
    [
        ("a.jsonl", b'{"text": \n"Al owns a mill."', 1, "line 1: not a line of JSON"),
        ("a.jsonl", b'{"body": "x"}\n"Al owns a mill."', 1, "line 1: no 'text' among 'body'"),
        ("a.jsonl", b'"Al owns a mill."\n{"text": 3}', 1, "line 2: 'text' is not text"),
        ("a.csv", b"id,text\n1,Yes, it does\n2,Al owns a mill.", 1, "line 2: 3 cells under 2 columns"),
        ("a.csv", b'id,text\n2,Al owns a mill.\n1,"open\n3,', 1, "line 3: a quotation mark"),
        ("a.csv", b"id,body\n1,x", 0, "no column is named 'text'"),
        ("a.txt", b"Zo\xeb sells tea.\n\nAl owns a mill.", 1, "line 1: not UTF-8"),
        ("a.txt", "Al owns a mill.".encode("utf-16-le"), 0, "--encoding"),
        ("a.txt.gz", b"Al owns a mill.", 0, "Not a gzipped file"),
        ("a.parquet", b"Al owns a mill.", 0, "not a readable Parquet file"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_is_read(tmp_path, name, content, kept, cause):
    (path := tmp_path / name).write_bytes(content)
    results, (error,) = read(path)
    assert cause in error
    assert facts(results) == ["Al | owns | a mill"] * kept


@pytest.mark.parametrize("joint", [" ", "\r\n", "\n\n"])
def test_a_long_text_is_read_in_parts_with_true_offsets(tmp_path, joint):
    text = joint.join(SENTENCES * (SECTION_CHARACTERS * 3 // 2 // len("".join(SENTENCES))))
    (path := tmp_path / "long.txt").write_bytes(text.encode())
    first, second = Reader([path], ReadOptions())
    assert (first.text + second.text, second.offset) == (text, len(first.text))
    assert second.text.lstrip().startswith(tuple(SENTENCES))
