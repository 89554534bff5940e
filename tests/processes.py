"""The installed command, run as real processes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from hybrid_openie.evaluation.load import SAMPLE
from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("hybrid-openie"))
SENTENCES = SAMPLE.read_text().splitlines()


def run(*arguments, status=0, **options):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=200, **options)
    assert done.returncode == status, done.stderr
    return done


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if outcome := condition():
                return outcome
        time.sleep(0.03)
    pytest.fail("the condition never held")


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def program(name):
    """A program that the tests cannot install. CI must have it."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


class Service:
    def __init__(self, process, log):
        self.process, self._log = process, log
        self.url = eventually(lambda: self.events("listening"))[0]["url"]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        eventually(lambda: self.http.get("/readyz").is_success)

    def log(self):
        return self._log.read_text()

    def events(self, name):
        return [event for event in map(json.loads, self.log().split("\n")[:-1]) if event["event"] == name]

    def children(self, role):
        return [
            child
            for child in psutil.Process(self.process.pid).children()
            if not is_gone(child) and role in child.cmdline()
        ]

    def extract(self, **body):
        return self.http.post("/extract", content=json.dumps(body))

    def metric(self, name, **labels):
        samples = (
            s for family in text_string_to_metric_families(self.http.get("/metrics").text) for s in family.samples
        )
        return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


@contextmanager
def serving(*arguments, command="serve", port=0, **settings):
    environment = {**os.environ, "OPENIE_WORKERS": "1"} | {
        f"OPENIE_{name.upper()}": str(value) for name, value in settings.items()
    }
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([COMMAND, command, "--port", str(port), *arguments], stderr=log, env=environment)
        try:
            service = Service(process, Path(log.name))
            with closing(service.http):
                yield service
        finally:
            process.terminate()
            process.wait(60)
