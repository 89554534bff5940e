"""Ordinary clients get their answers, and other sites' pages do not."""

import asyncio
import gzip
import json
import socket
import subprocess
import time

import httpx
import pytest
import yaml
from hybrid_openie.service.client import AsyncClient, Client
from hybrid_openie.service.hosts import SiteCheck
from hybrid_openie.service.problems import Problem
from hybrid_openie.service.settings import Settings
from processes import ROOT, SENTENCES, eventually, program, serving

JO = b'{"text": "Jo sells tea."}'
GZIP = {"Content-Encoding": "gzip"}


@pytest.mark.parametrize(
    "options", [[], ["-H", "Transfer-Encoding: chunked"], ["-H", "Expect: 100-continue"], ["-H", "Connection: close"]]
)
def test_curl_offers_http2_and_its_body_still_arrives(service, options):
    def curl(path, body):
        command = [program("curl"), "-sf", "--noproxy", "*", "--http2", *options, "--data-binary", "@-"]
        # The second URL reuses the connection.
        done = subprocess.run([*command, "-w", "\n", *[service.url + path] * 2], input=body, capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines() if line]

    assert [len(reply["sentences"]) for reply in curl("/extract", JO + b" " * 300_000)] == [1, 1]
    lines = curl("/extract/stream", b'"Jo sells tea."\n"Al buys cups."')
    assert [line["summary"]["sentences"] for line in lines[2::3]] == [2, 2]


@pytest.mark.parametrize("step", [1, 7, 1000])
def test_an_offer_to_upgrade_is_declined_however_it_is_cut_up(service, step):
    request = (
        b"POST /extract HTTP/1.1\r\nHost: localhost\r\nUpgrade: h2c\r\nContent-Length: 25\r\nConnection: %b\r\n\r\n"
    )
    sent = request % b"Upgrade" + JO + request % b"Upgrade, close" + JO
    with socket.create_connection(("127.0.0.1", service.port), timeout=20) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for start in range(0, len(sent), step):
            connection.sendall(sent[start : start + step])
        assert connection.makefile("rb").read().count(b'"relation":"sells"') == 2


def test_gzip_is_inflated_up_to_the_limit(service):
    def post(body, headers=GZIP, path="/extract"):
        return service.http.post(path, content=body, headers=headers)

    assert post(gzip.compress(JO)).json() == post(JO, {}).json()
    members = gzip.compress(b'"Jo sells tea."\n') * 300
    assert json.loads(post(members, path="/extract/stream").text.splitlines()[-1])["summary"]["sentences"] == 300
    limit = Settings().max_body_bytes
    assert post(gzip.compress(JO.ljust(limit))).is_success
    assert "inflated" in post(gzip.compress(JO.ljust(limit + 1))).json()["detail"]
    assert "cut short" in post(gzip.compress(JO)[:-4]).json()["detail"]
    assert [post(body).status_code for body in (JO, b"", gzip.compress(JO) + b"more")] == [400] * 3
    refused = post(JO, {"Content-Encoding": "br"})
    assert (refused.status_code, refused.headers["accept-encoding"]) == (415, "gzip")


def test_a_query_is_heeded_or_refused(service):
    def post(path, **body):
        return service.http.post(path, json={"text": "Jo sells tea.", **body}).json()

    assert post("/extract?method=reverb")["sentences"][0]["route"] == ["reverb"]
    assert post("/extract?threshold=2", method="rv-doe-sl")["threshold"] == 2
    assert post("/extract?min_confidence=1")["sentences"][0]["extractions"] == []
    assert post("/extract?method=reverb", method="reverb")["method"] == "reverb"
    assert "differ" in post("/extract?method=reverb", method="depoe")["detail"]
    assert "twice" in post("/extract?method=reverb&method=depoe")["detail"]
    assert "colour: unknown field" in post("/extract?colour=red")["detail"]
    assert "no query" in post("/tag?method=reverb")["detail"]


def test_our_clients_keep_loopback_calls_from_a_proxy(service, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")

        async def extract(url):
            async with AsyncClient(url, timeout=10) as client:
                return await client.extract("Jo sells tea.")

        for url in (service.url, f"http://localhost:{service.port}"):
            with Client(url, timeout=10) as client:
                assert client.extract("Jo sells tea.") == asyncio.run(extract(url))
        with Client("http://openie.invalid", timeout=0.2) as client, pytest.raises(httpx.ReadTimeout):
            client.extract("Jo sells tea.")
        with proxy.accept()[0] as connection:
            assert connection.recv(99).startswith(b"POST http://openie.invalid/extract")


def test_other_sites_are_refused(service):
    assert service.http.post("/extract", content=JO, headers={"Origin": "https://other.example"}).status_code == 403
    for path in ("/", "/metrics"):
        assert "ALLOWED_HOSTS" in service.http.get(path, headers={"Host": "other.example"}).json()["detail"]


@pytest.mark.parametrize(
    ("settings", "headers", "passes"),
    [
        ({}, {"host": "LocalHost:8000"}, True),
        ({}, {"host": "[::1]:8000"}, True),
        ({}, {"host": "host.docker.internal:8000"}, True),
        ({}, {}, True),
        ({}, {"host": "other.example:8000", "origin": "http://other.example:8000"}, False),
        ({}, {"host": "127.0.0.1.other.example"}, False),
        ({}, {"host": "[é"}, False),
        ({"host": "localhost"}, {"host": "other.example"}, False),
        ({"api_key": "sesame"}, {"host": "openie.example"}, True),
        ({"host": "0.0.0.0"}, {"host": "api:8000"}, True),
        ({"host": "0.0.0.0", "allowed_hosts": "api, worker"}, {"host": "worker:8000"}, True),
        ({"host": "0.0.0.0", "allowed_hosts": "api, worker"}, {"host": "127.0.0.1:8000"}, True),
        ({"host": "0.0.0.0", "allowed_hosts": "api, worker"}, {"host": "other.example"}, False),
        ({}, {"host": "localhost:8000", "origin": "http://localhost:8000"}, True),
        ({}, {"host": "localhost:8000", "origin": "http://localhost:3000", "sec-fetch-site": "same-site"}, False),
        ({}, {"host": "localhost:8000", "origin": "null"}, False),
        ({"api_key": "sesame"}, {"host": "openie.example", "origin": "https://other.example"}, False),
        ({}, {"host": "127.0.0.1:8000", "origin": "https://proxy.example", "sec-fetch-site": "same-origin"}, True),
        ({"allowed_hosts": "proxy.example"}, {"host": "127.0.0.1:8000", "origin": "http://proxy.example"}, True),
    ],
)
def test_hosts_and_origins(settings, headers, passes):
    check, fields = SiteCheck(Settings(**settings)), {name.encode(): value.encode() for name, value in headers.items()}
    if passes:
        assert check("POST", fields) is None
    else:
        with pytest.raises(Problem, match="ALLOWED_HOSTS"):
            check("POST", fields)


def test_compose_allows_the_names_by_which_its_parts_call_each_other():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    jobs = yaml.safe_load((ROOT / "deploy/prometheus/prometheus.yml").read_text())["scrape_configs"]
    called = {job["static_configs"][0]["targets"][0] for job in jobs}
    called |= {word[7:] for name in ("api", "bench") for word in services[name]["command"] if word[:7] == "http://"}
    assert called == {"api:8000", "worker:8000"}
    for host in called:
        allowed = services[host.partition(":")[0]]["environment"]["OPENIE_ALLOWED_HOSTS"]
        SiteCheck(Settings(host="0.0.0.0", allowed_hosts=allowed))("GET", {b"host": host.encode()})


def test_a_slow_reader_is_served_to_the_end_and_a_stalled_one_is_dropped():
    # Few sentences with a long id make a reply far larger than the sockets hold, for next to no work.
    body = json.dumps({"id": "x" * 2000, "text": "Oh.\n\n" * 4100}).ljust(100_000)
    with serving(read_timeout=0.5, request_timeout=4, method="reverb") as service:
        with (
            service.http.stream("POST", "/extract/stream", content=body) as stalled,
            service.http.stream("POST", "/extract/stream", content=body) as steady,
        ):
            lines = steady.iter_lines()
            eventually(lambda: service.metric("openie_queue_bytes") == 0)  # waiting for a reader is not work
            for _ in range(1500):
                next(lines)
                time.sleep(0.003)
            assert json.loads(list(lines)[-1])["summary"]["sentences"] == 4100
            with pytest.raises(httpx.TransportError):
                stalled.read()
        assert service.extract(sentences=SENTENCES).is_success


def test_the_ports_that_kubernetes_sets_for_a_service_are_ignored(monkeypatch):
    monkeypatch.setenv("OPENIE_PORT", "tcp://10.0.0.11:80")
    monkeypatch.setenv("OPENIE_WORKER_PORT", "tcp://10.0.0.12:80")
    assert (Settings().port, Settings().worker_port) == (8000, 8001)
