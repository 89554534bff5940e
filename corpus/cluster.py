"""The pipeline on Ray Data, from Parquet to Parquet. Needs the `ray` extra."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.dataset
import ray.data

from ..routers import Pipeline
from ..routers.cores import usable_cores
from .records import Reading, Record
from .runs import FORMAT_VERSION, extract_records

_SPANS = pa.list_(pa.list_(pa.int64()))
_EXTRACTION = pa.struct(
    {
        **dict.fromkeys(["subject", "relation", "object"], pa.string()),
        "arguments": pa.list_(pa.string()),
        "spans": pa.struct({**dict.fromkeys(["subject", "relation", "object"], _SPANS), "arguments": pa.list_(_SPANS)}),
        "implied": pa.bool_(),
        "confidence": pa.float64(),
        "extractor": pa.string(),
        **dict.fromkeys(["negated", "asserted"], pa.bool_()),
        "context": pa.list_(pa.struct({"kind": pa.string(), "text": pa.string()})),
    }
)
_RESULT = {
    **dict.fromkeys(["start", "end"], pa.int64()),
    "text": pa.string(),
    "route": pa.list_(pa.string()),
    "extractions": pa.list_(_EXTRACTION),
    "error": pa.string(),
}
_BATCH_ROWS = 500


@contextmanager
def connect(address: str | None) -> Iterator[None]:
    """To a running cluster, or to a new local one."""
    with ExitStack() as stack:
        if address is None:
            stack.enter_context(_home_with_launcher_file())
            ray.init("local", num_cpus=usable_cores(), include_dashboard=False)
        else:
            ray.init(address)
        stack.callback(ray.shutdown)
        yield


@contextmanager
def _home_with_launcher_file() -> Iterator[None]:
    """A mirror of the home folder with one file more.

    Without that file a new cluster asks the cloud providers' metadata addresses where it runs, even with usage
    reports off.
    """
    home = Path.home()
    with tempfile.TemporaryDirectory() as mirror:
        for entry in home.glob("*"):
            Path(mirror, entry.name).symlink_to(entry)
        if not (launcher := Path(mirror, "ray_bootstrap_config.yaml")).is_symlink():
            launcher.write_text("provider: {type: local}\n")
        os.environ["HOME"] = mirror
        try:
            yield
        finally:
            os.environ["HOME"] = str(home)


class _Extractor:
    """An actor: it loads the models once."""

    def __init__(self, reading: Reading, options: Mapping[str, Any]) -> None:
        self._reading, self._pipeline = reading, Pipeline(**options)

    def __call__(self, batch: pa.Table) -> pa.Table:
        ids, texts = batch[self._reading.id_column or "id"], batch[self._reading.text_column].to_pylist()
        kind = "sentence" if self._reading.lines else "text"
        records = (
            Record(document, text, 0, kind) for document, text in zip(ids.to_pylist(), texts) if text and text.strip()
        )
        rows = [
            {"format_version": FORMAT_VERSION, **asdict(result)} for result in extract_records(self._pipeline, records)
        ]
        return pa.Table.from_pylist(rows, pa.schema({"format_version": pa.int32(), "document": ids.type, **_RESULT}))


def extract_on_ray(
    sources: Sequence[str], target: str, reading: Reading, options: Mapping[str, Any], actors: int | None = None
) -> int:
    """Writes a row for each sentence, in no order, and returns how many sentences failed.

    Ray replaces an actor that dies and runs its batches again.
    """
    documents, columns = (ray.data.read_parquet(list(sources)), [reading.text_column, reading.id_column or "id"])
    schema = documents.schema()
    types = dict(zip(schema.names, schema.types)) if schema else {}
    if missing := [name for name in columns if name not in types]:
        raise ValueError(f"no column {missing[0]!r} among {', '.join(types)}; see --text-column and --id-column")
    if "string" not in str(types[reading.text_column]):
        raise ValueError(f"the column {reading.text_column!r} is not text")
    cores = max(int(ray.cluster_resources().get("CPU", 1)), 1)
    blocks = documents.select_columns(columns).repartition(target_num_rows_per_block=_BATCH_ROWS)
    results = blocks.map_batches(
        _Extractor,
        fn_constructor_args=(reading, options),
        compute=ray.data.ActorPoolStrategy(size=actors or cores),
        batch_size=_BATCH_ROWS,
        batch_format="pyarrow",
        # Reading and writing need one whole core between them, though seldom.
        num_cpus=0 if cores == 1 else int(1000 - 1000 / cores) / 1000,
    )
    results.write_parquet(target, mode=ray.data.SaveMode.ERROR)
    written = pyarrow.dataset.dataset(target)
    return written.count_rows(filter=pyarrow.dataset.field("error").is_valid()) if written.files else 0
