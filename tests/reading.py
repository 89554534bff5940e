"""Saves a file, and sorts what the readers give for it."""

from types import SimpleNamespace

from hybrid_openie.corpus.readers import Reader, unpacked
from hybrid_openie.corpus.records import BadRecord, Notice, ReadOptions, Record


def read(folder, name, content, **options):
    (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    entries = list(unpacked(Reader([path], ReadOptions(**options))))
    records = [entry for entry in entries if isinstance(entry, Record) and entry.text]
    return SimpleNamespace(
        records=records,
        texts=[record.text for record in records],
        blocks=[block for record in records for block in record.text.split("\n\n")],
        errors=[str(entry) for entry in entries if isinstance(entry, BadRecord)],
        notices=[str(entry) for entry in entries if isinstance(entry, Notice)],
    )
