"""A real service to measure."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

COMMAND = str(Path(sys.executable).with_name("hybrid-openie"))
_PORT = 8765


class Running(NamedTuple):
    url: str
    api: psutil.Process
    seconds_to_ready: float

    def peak_bytes(self) -> int:
        """The kernel's own record, since sampling misses short peaks."""
        status = Path(f"/proc/{self.api.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])


@contextmanager
def serving(workers: int) -> Iterator[Running]:
    url, began = f"http://127.0.0.1:{_PORT}", time.perf_counter()
    command = [COMMAND, "serve", "--port", str(_PORT), "--workers", str(workers)]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    try:
        with httpx.Client() as client:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    if client.get(f"{url}/readyz").is_success:
                        break
                time.sleep(0.02)
        api = next(child for child in psutil.Process(process.pid).children() if "api" in child.cmdline())
        yield Running(url, api, time.perf_counter() - began)
    finally:
        process.terminate()
        process.wait()
