"""Logs as JSON Lines on standard error. Nothing that a user sent is ever put in one."""

import logging
import os
import sys
import time
import traceback
from typing import Any

import orjson


def log(event: str, level: str = "info", **fields: Any) -> None:
    line = {"time": round(time.time(), 3), "level": level, "event": event, "pid": os.getpid(), **fields}
    sys.stderr.write(orjson.dumps(line).decode() + "\n")


def describe_exception(error: BaseException) -> dict[str, Any]:
    """Its type and where it was raised; its message may quote the text."""
    frames = traceback.extract_tb(error.__traceback__)
    return {"exception": type(error).__name__, "frames": [f"{frame.filename}:{frame.lineno}" for frame in frames]}


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        log(record.getMessage(), record.levelname.lower(), **(describe_exception(error) if error else {}))


def capture_library_logs() -> None:
    logging.basicConfig(level=logging.WARNING, handlers=[_Forward()], force=True)
