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
STOPS_AFTER_TWO_UNITS = """
import os, signal, sys
from hybrid_openie.cli.main import app
from hybrid_openie.corpus.resume import ResumableOutput

def write(output, outcome, write=ResumableOutput.write):
    write(output, outcome)
    if output.progress.units == 2:
        os.kill(os.getpid(), signal.SIGSTOP)

ResumableOutput.write = write
app(sys.argv[1:])
"""


def environment(**variables):
    """As for a user, there is no torch. spaCy would import it, which doubles the time that a process takes to start."""
    folders = [str(ROOT / "tests/without_torch"), os.environ.get("PYTHONPATH")]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders)), **variables}


def run(*arguments, status=0, **options):
    command = [COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, env=environment(), **options)
    assert done.returncode == status, done.stderr
    return done


def kill_after_two_units(*arguments):
    """Of a run on several processes. The others must go with the one that is killed."""
    process = psutil.Popen([sys.executable, "-c", STOPS_AFTER_TWO_UNITS, *map(str, arguments)], env=environment())
    try:
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        others = process.children()
    finally:
        process.kill()
        process.wait()
    assert len(others) > 1
    eventually(lambda: all(map(is_gone, others)))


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
    variables = {f"OPENIE_{name.upper()}": str(value) for name, value in {"workers": 1, **settings}.items()}
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            [COMMAND, command, "--port", str(port), *arguments], stderr=log, env=environment(**variables)
        )
        try:
            service = Service(process, Path(log.name))
            with closing(service.http):
                yield service
        finally:
            process.terminate()
            process.wait(60)
