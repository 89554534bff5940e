"""Overload, limits and dying processes."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from hybrid_openie.service.client import Client
from processes import SENTENCES, eventually, is_gone, serving

LONG_JOB = SENTENCES * 1500
JO = {"text": "Jo sells tea."}


def connect(service, head=b""):
    connection = socket.create_connection(("127.0.0.1", service.port), timeout=20)
    connection.sendall(head)
    return connection


def post_head(length):
    return b"POST /extract HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length


def begin(service, **body):
    """Sends a request, and returns its connection once the service is at work on it."""
    content, before = json.dumps(body).encode(), service.metric("openie_sentences_total")
    connection = connect(service, post_head(len(content)) + content)
    eventually(lambda: service.metric("openie_sentences_total") > before)
    return connection


def test_a_large_request_holds_up_no_other_and_stops_when_its_client_hangs_up(service):
    before = service.metric("openie_sentences_total")
    with begin(service, sentences=LONG_JOB):
        assert service.http.get("/healthz").is_success
        assert service.extract(**JO).is_success
        assert service.metric("openie_queue_requests") == 1
    eventually(lambda: service.metric("openie_queue_requests") == 0)
    assert service.metric("openie_sentences_total") - before < len(LONG_JOB) / 2
    assert service.metric("openie_requests_total", status="499") >= 1


def test_splitting_stops_when_its_client_hangs_up(service):
    content = json.dumps({"text": "Go now. " * 1_200_000}).encode()
    with connect(service, post_head(len(content)) + content):
        eventually(lambda: service.metric("openie_queue_requests") == 1)
        before = service.metric("openie_stage_seconds_total", stage="split")
    eventually(lambda: service.metric("openie_queue_requests") == 0)
    assert service.metric("openie_stage_seconds_total", stage="split") > before  # it is added as the thread ends


def test_overload_is_shed_but_small_requests_pass_and_the_client_retries(service):
    held = [begin(service, sentences=LONG_JOB) for _ in range(3)]
    eventually(lambda: service.metric("openie_queue_requests") == 3)
    refused = service.extract(sentences=SENTENCES * 3)
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    assert service.extract(**JO).is_success
    content = json.dumps({"sentences": SENTENCES * 3}).encode()
    request, counted = post_head(len(content)) + content, service.metric("openie_requests_total", status="503")
    # The first two are refused by the protocol; the last, behind a probe and closing, by the application.
    last = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" + request.replace(
        b"Host", b"Connection: close\r\nHost", 1
    )
    with connect(service, (request * 2 + last).replace(b"Host", b"X-Request-ID: shed\r\nHost")) as connection:
        replies = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert [reply[:3] for reply in replies] == [b"503", b"503", b"200", b"503"]
    early, late = ({line for line in reply.split(b"\r\n") if b"date:" not in line} for reply in replies[::3])
    assert early ^ late == {b"connection: close"}
    eventually(lambda: service.metric("openie_requests_total", status="503") == counted + 3)
    assert service.extract(sentences=SENTENCES * 3, method="hnn4ort").is_success
    with ThreadPoolExecutor() as threads, Client(service.url) as client:
        shed = service.metric("openie_shed_requests_total")
        retried = threads.submit(client.extract_sentences, SENTENCES * 3)
        eventually(lambda: service.metric("openie_shed_requests_total") > shed)
        for connection in held:
            connection.close()
        assert len(retried.result()) == 3 * len(SENTENCES)


def test_a_request_with_no_host_is_refused_before_its_body_comes(service):
    with connect(service, post_head(50).replace(b"Host: localhost\r\n", b"")) as connection:
        assert connection.recv(999).startswith(b"HTTP/1.1 400 ")


def test_limits_hold_under_a_cap_on_memory():
    with serving(max_items=10_000) as service:
        (api,) = service.children("api")
        api.rlimit(psutil.RLIMIT_AS, (api.memory_info().vms + 700 * 2**20,) * 2)
        with connect(service, post_head(10**12)) as connection:
            assert b" 413 " in connection.recv(999)
        assert service.http.post("/extract", content=(b" " * 2**20 for _ in range(30))).status_code == 413
        assert "10,000 sentences" in service.extract(text="Go now. " * 1_000_000).json()["detail"]
        assert "1000 tokens" in service.extract(text="a " * 4_000_000).json()["errors"][0]["detail"]
        assert service.extract(text="(" * 9_000_000).is_success
        names = " and ".join(f"Name{number}" for number in range(200))
        (listed,) = service.extract(sentences=[f"{names} toured {names}."]).json()["sentences"]
        assert len(listed["extractions"]) < 300
        many = {"text": "a " * 900, "pairs": [{"subject": [0, 1], "object": [2, 3]}] * 6000}
        assert "tags" in service.http.post("/tag", json={"sentences": [many]}).json()["detail"]
        assert service.children("api") == [api]


def test_slow_senders_and_long_work_time_out():
    with serving(read_timeout=1, request_timeout=1.5) as service:
        with (
            connect(service, b"POST /ext") as head,
            connect(service, post_head(50) + b"{") as body,
            connect(service) as mute,
        ):
            assert b" 408 " in body.recv(999)
            for connection in (head, mute):
                with pytest.raises((ConnectionResetError, IndexError)):
                    connection.recv(999)[0]
        assert "1.5 seconds" in service.extract(sentences=LONG_JOB).json()["detail"]
        quick_then_slow = [""] * 2000 + [" ".join(SENTENCES[:10])] * 2000
        lines = service.http.post("/extract/stream", content="\n".join(map(json.dumps, quick_then_slow))).text
        assert json.loads(lines.splitlines()[-1])["problem"]["status"] == 504


def test_a_killed_process_is_replaced_and_only_its_requests_fail():
    with serving(workers=2) as service, ThreadPoolExecutor() as threads:
        victim, survivor = service.children("api")
        service.http.headers["Connection"] = "close"
        eventually(lambda: service.extract(**JO) and len({e["pid"] for e in service.events("request")}) == 2)
        sent = []
        # A stopped process accepts nothing, so each request goes to the other.
        for stopped, taker, sentences in (survivor, victim, LONG_JOB), (victim, survivor, SENTENCES * 100):
            stopped.suspend()
            taker.resume()
            sent.append(
                threads.submit(httpx.post, f"{service.url}/extract", json={"sentences": sentences}, timeout=120)
            )
            eventually(lambda: service.metric("openie_queue_requests") == len(sent))
        counted = service.metric("openie_sentences_total")
        victim.kill()
        with pytest.raises(httpx.TransportError):
            sent[0].result()
        assert len(sent[1].result().json()["sentences"]) == 100 * len(SENTENCES)
        eventually(lambda: len(service.children("api")) == 2)
        assert service.metric("openie_sentences_total") >= max(counted, 100 * len(SENTENCES))
        assert (service.metric("openie_restarts_total", role="api"), service.metric("openie_queue_requests")) == (1, 0)


def test_sigterm_finishes_what_it_can_within_the_deadline():
    with serving(shutdown_timeout=3, worker_timeout=60) as service, ThreadPoolExecutor() as threads:
        children = psutil.Process(service.process.pid).children()
        (worker,) = service.children("worker")
        worker.suspend()  # until both requests are accepted
        endless, short = (
            threads.submit(service.extract, sentences=own, method="hnn4ort") for own in (LONG_JOB, SENTENCES)
        )
        eventually(lambda: service.metric("openie_queue_requests") == 2)
        service.process.terminate()
        worker.resume()
        assert len(short.result().json()["sentences"]) == len(SENTENCES)
        assert "shutting down" in endless.result().json()["detail"]
        assert service.process.wait(30) == 0
        assert all(map(is_gone, children))


def test_the_child_worker_is_restarted_and_never_left_behind():
    with serving(worker_timeout=60) as service, ThreadPoolExecutor() as threads:
        (api,), (worker,) = service.children("api"), service.children("worker")
        running = threads.submit(service.extract, sentences=LONG_JOB, method="hnn4ort")
        eventually(lambda: service.metric("openie_sentences_total") > 0)
        worker.suspend()
        eventually(lambda: service.metric("openie_worker_up") == 0)
        worker.kill()
        assert (running.result().status_code, "worker" in running.result().text) == (503, True)
        eventually(lambda: service.extract(**JO, method="hnn4ort").is_success)
        assert service.children("api") == [api]
        children = psutil.Process(service.process.pid).children()
        service.process.kill()
        eventually(lambda: all(map(is_gone, children)))


def test_a_remote_worker_that_is_slow_or_down_fails_only_its_own_requests():
    with serving(command="worker") as worker, serving("--worker-url", worker.url, worker_timeout=1) as service:
        assert service.children("worker") == []
        assert service.extract(**JO, method="hnn4ort").is_success
        assert worker.metric("openie_worker_pairs_total") == 1
        worker.process.send_signal(signal.SIGSTOP)
        slow = service.extract(**JO, method="hnn4ort")
        worker.process.kill()
        worker.process.wait()
        assert (slow.status_code, "did not answer" in slow.text) == (504, True)
        down = service.http.post("/tag", json={"sentences": [JO]})
        assert (down.status_code, "worker is down" in down.text) == (503, True)
        assert service.extract(**JO).is_success
        assert service.http.get("/readyz").is_success
        with serving(command="worker", port=worker.port):
            assert service.extract(**JO, method="hnn4ort").json()["sentences"][0]["route"] == ["hnn4ort"]
