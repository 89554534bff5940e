"""The formats that a graph is written in."""

from typing import Literal

ExportFormat = Literal["jsonl", "csv", "parquet", "neo4j", "ntriples", "graphml", "duckdb"]
SUFFIXES: dict[str, ExportFormat] = {
    ".duckdb": "duckdb",
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".parquet": "parquet",
    ".nt": "ntriples",
    ".graphml": "graphml",
}
