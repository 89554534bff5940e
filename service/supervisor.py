"""Starts the API's processes and the worker, replaces any that dies, and stops them in order."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field

import joblib

from .child import BAD_SETTINGS
from .logs import log
from .settings import Settings
from .sockets import listen, url_of

_LEAST_SECONDS_BETWEEN_STARTS = 1.0
_WORKER_HOST = "127.0.0.1"
_THRIFT = {
    # The numeric libraries would each start a thread for every core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would keep the memory of a large body, and of each thread, after it is freed.
    "MALLOC_MMAP_THRESHOLD_": "2000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000",
    "MALLOC_ARENA_MAX": "1",
}


@dataclass
class _Child:
    role: str
    listener: socket.socket
    environment: dict[str, str]
    process: "subprocess.Popen[bytes]" = field(init=False)
    started: float = field(init=False)

    def start(self) -> None:
        """In a session of its own, so that Ctrl-C reaches only the supervisor, which keeps the order."""
        descriptor = self.listener.fileno()
        command = [sys.executable, "-P", "-m", f"{__package__}.child", self.role, str(descriptor)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[descriptor], env=self.environment, start_new_session=True
        )
        self.started = time.monotonic()
        log("started", role=self.role, child=self.process.pid)


def supervise(settings: Settings) -> int:
    """Runs the service until SIGTERM or SIGINT, and returns the exit status."""
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        environment = {**_THRIFT, **os.environ, **settings.environment()}
        environment.pop("PROMETHEUS_MULTIPROC_DIR", None)
        workers = []
        if settings.worker_url is None:
            private = stack.enter_context(listen(_WORKER_HOST, 0))
            workers = [_Child("worker", private, environment | {"OPENIE_HOST": _WORKER_HOST})]
            environment = {**environment, "OPENIE_WORKER_URL": url_of(private), "OPENIE_OWN_WORKER": "1"}
        shared = {"PROMETHEUS_MULTIPROC_DIR": stack.enter_context(tempfile.TemporaryDirectory(prefix="openie-"))}
        os.environ.update(shared)
        apis = [_Child("api", listener, environment | shared) for _ in range(settings.workers or joblib.cpu_count())]
        log("listening", url=url_of(listener), worker_url=url_of(workers[0].listener) if workers else None)
        for child in apis + workers:
            child.start()
        status = _keep_alive(apis + workers, stopping)
        listener.close()
        # The worker goes last, since accepted requests may still need it.
        _stop(apis, settings.shutdown_timeout + 2)
        _stop(workers, 2)
    return status


def _keep_alive(children: list[_Child], stopping: threading.Event) -> int:
    # This library chooses its multi-process mode as it is imported, so only now.
    from prometheus_client import Counter, multiprocess

    restarts = Counter("openie_restarts", "Processes that died and were replaced.", ["role"])
    for child in children:
        restarts.labels(child.role)
    while not stopping.is_set():
        time.sleep(0.05)
        for child in children:
            status = child.process.poll()
            if status == BAD_SETTINGS:
                return 2
            if status is not None and time.monotonic() - child.started > _LEAST_SECONDS_BETWEEN_STARTS:
                log("died", "error", role=child.role, child=child.process.pid, status=status)
                multiprocess.mark_process_dead(child.process.pid)
                restarts.labels(child.role).inc()
                child.process.communicate()
                child.start()
    return 0


def _stop(children: list[_Child], patience: float) -> None:
    deadline = time.monotonic() + patience
    for child in children:
        child.process.terminate()
    for child in children:
        try:
            child.process.communicate(timeout=max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            child.process.kill()
            child.process.wait()
