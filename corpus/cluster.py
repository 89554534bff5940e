"""The pipeline on Ray Data, from Parquet to Parquet. Needs the `ray` extra."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import repeat
from pathlib import Path

import joblib
import pyarrow as pa
import pyarrow.dataset
import pyarrow.fs
import ray.data

from ..routers import Options, Pipeline
from .columns import TypeSystem
from .records import ReadOptions, Record
from .result_tables import RESULT_COLUMNS
from .resume import UNFINISHED_FILE
from .runs import extract_records

_ARROW = TypeSystem({str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}, pa.list_, pa.struct)
_BATCH_ROWS = 500


@contextmanager
def connect(address: str | None) -> Iterator[None]:
    """To a running cluster, or to a new local one."""
    with ExitStack() as stack:
        if address is None:
            stack.enter_context(_home_with_launcher_file())
            ray.init("local", num_cpus=joblib.cpu_count(), include_dashboard=False)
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


@contextmanager
def _new_folder(target: str) -> Iterator[str]:
    """A folder or a URI, marked as unfinished until all is written. Gives its full name."""
    name = target if "://" in target else str(Path(target).absolute())
    files, folder = pyarrow.fs.FileSystem.from_uri(name)
    mark, contents = f"{folder}/{UNFINISHED_FILE}", pyarrow.fs.FileSelector(folder, allow_not_found=True)
    if files.get_file_info(folder).is_file or files.get_file_info(contents):
        raise ValueError(f"{target} exists; name a new folder")
    files.create_dir(folder)
    files.open_output_stream(mark).close()
    is_whole = False
    try:
        yield name
        is_whole = True
    finally:
        if is_whole or len(files.get_file_info(contents)) == 1:
            files.delete_file(mark)


class _Extractor:
    """An actor: it loads the models once."""

    def __init__(self, reading: ReadOptions, options: Options, source: str | None) -> None:
        """Without a `source`, each row has the path of its file."""
        self._reading, self._pipeline, self._source = reading, Pipeline.from_options(options), source

    def __call__(self, batch: pa.Table) -> pa.Table:
        ids, texts = batch[self._reading.id_column or "id"], batch[self._reading.text_column].to_pylist()
        kind = "sentence" if self._reading.lines else "text"
        has_titles = self._reading.title_column in batch.column_names
        titles = batch[self._reading.title_column].cast(pa.string()).to_pylist() if has_titles else repeat(None)
        sources = repeat(self._source) if self._source else batch["path"].to_pylist()
        records = (
            Record(document, text if text and text.strip() else "", 0, kind, title or None, source)
            for document, text, title, source in zip(ids.to_pylist(), texts, titles, sources)
        )
        rows = [heading | asdict(result) for heading, result in extract_records(self._pipeline, records)]
        return pa.Table.from_pylist(rows, pa.schema(_ARROW.columns(RESULT_COLUMNS) | {"document": ids.type}))


def _wanted_columns(documents: ray.data.Dataset, reading: ReadOptions) -> list[str]:
    schema, columns = documents.schema(), [reading.text_column, reading.id_column or "id"]
    types = dict(zip(schema.names, schema.types)) if schema else {}
    if missing := [name for name in columns if name not in types]:
        raise ValueError(f"no column {missing[0]!r} among {', '.join(types)}; see --text-column and --id-column")
    if "string" not in str(types[reading.text_column]):
        raise ValueError(f"the column {reading.text_column!r} is not text")
    title = reading.title_column
    if title in types and not pa.types.is_nested(types[title]) and "binary" not in str(types[title]):
        columns.append(title)
    elif title != ReadOptions.title_column:
        raise ValueError(f"no column of titles {title!r} among {', '.join(types)}; see --title-column")
    return list(dict.fromkeys(columns))


def extract_on_ray(
    sources: Sequence[str], target: str, reading: ReadOptions, options: Options, actors: int | None = None
) -> int:
    """Writes a row for each sentence, in no order, and returns how many sentences failed.

    Ray replaces an actor that dies and runs its batches again.
    """
    documents = ray.data.read_parquet(list(sources))
    columns = _wanted_columns(documents, reading)
    source = None if len(sources) > 1 and "path" not in (documents.columns() or ()) else ", ".join(sources)
    if not source:
        documents, columns = ray.data.read_parquet(list(sources), include_paths=True), [*columns, "path"]
    cores = max(int(ray.cluster_resources().get("CPU", 1)), 1)
    blocks = documents.select_columns(columns).repartition(target_num_rows_per_block=_BATCH_ROWS)
    results = blocks.map_batches(
        _Extractor,
        fn_constructor_args=(reading, options, source),
        compute=ray.data.ActorPoolStrategy(size=actors or cores),
        batch_size=_BATCH_ROWS,
        batch_format="pyarrow",
        # Reading and writing need one whole core between them, though seldom.
        num_cpus=0 if cores == 1 else int(1000 - 1000 / cores) / 1000,
    )
    with _new_folder(target) as folder:
        results.write_parquet(folder)
    written = pyarrow.dataset.dataset(folder)
    return written.count_rows(filter=pyarrow.dataset.field("error").is_valid()) if written.files else 0
