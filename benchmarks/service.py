"""The service's throughput, latency, behaviour under overload, and memory, with one API process."""

import random
import shutil
import string
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import orjson
import typer
from hybrid_openie.evaluation.load import Load, Report, percentile
from hybrid_openie.routers import DEFAULT_METHOD, Pipeline
from serving import Running, serving
from texts import held_out


def _milliseconds(latencies: list[float]) -> str:
    return f"p50 {1000 * percentile(latencies, 0.5):.1f} ms, p99 {1000 * percentile(latencies, 0.99):.1f} ms"


def _post(service: Running, **body: object) -> float:
    content, began = orjson.dumps(body), time.perf_counter()
    with httpx.stream("POST", f"{service.url}/extract", content=content, timeout=600) as response:
        for _ in response.raise_for_status().iter_raw():
            pass
    return time.perf_counter() - began


def throughput(service: Running, sentences: list[str]) -> None:
    pipeline = Pipeline()
    pipeline.extract_sentences(sentences)
    _post(service, sentences=sentences)
    began = time.perf_counter()
    for start in range(0, len(sentences), 1000):
        pipeline.extract_sentences(sentences[start : start + 1000])
    direct = len(sentences) / (time.perf_counter() - began)
    for batch in (1000, 100):
        rate = Load(service.url, sentences, batch, connections=2).run(DEFAULT_METHOD).rate
        print(f"batches of {batch}: {rate:,.0f} sentences a second, {rate / direct:.0%} of Pipeline's {direct:,.0f}")
    print(
        "one sentence a request:",
        _milliseconds(Load(service.url, sentences, 1, connections=1).run(DEFAULT_METHOD).latencies),
    )


def against_wrk(service: Running, sentences: list[str]) -> None:
    if not shutil.which("wrk"):
        return
    ours = Load(service.url, sentences[:100], 100).run(DEFAULT_METHOD)
    with tempfile.NamedTemporaryFile(suffix=".lua") as script:
        script.write(
            b'wrk.method = "POST"\nwrk.body = [====[' + orjson.dumps({"sentences": sentences[:100]}) + b"]====]"
        )
        script.flush()
        shown = subprocess.check_output(
            ["wrk", "-t1", "-c4", "-d5", "-s", script.name, f"{service.url}/extract"], text=True
        )
    print(f"requests a second: bench {ours.rate / 100:.1f}, wrk", shown.partition("Requests/sec:")[2].split()[0])


def _with_cpu(service: Running, load: Load) -> tuple[Report, float]:
    """Also sentences for each second of the service's processor time, which other programs hardly disturb."""
    before = sum(service.api.cpu_times()[:2])
    report = load.run(DEFAULT_METHOD)
    return report, report.routes.total() / (sum(service.api.cpu_times()[:2]) - before)


def overload(service: Running, sentences: list[str], batch: int) -> None:
    sentences = sentences[:1000]
    _post(service, sentences=sentences)  # so that their words are as well known in each run
    runs = [_with_cpu(service, Load(service.url, sentences, batch, connections)) for connections in (2, 16)]
    peak, cpu_peak = max(report.rate for report, _ in runs), max(rate for _, rate in runs)
    report, cpu_rate = _with_cpu(service, Load(service.url, sentences, batch, 400, 10, rate=10 * peak / batch))
    offered = (len(report.latencies) + report.failures.total()) * batch / 10 / peak
    print(f"batches of {batch}, offered {offered:.1f}x: {report.rate / peak:.0%} of peak goodput")
    print(f"  by processor time {cpu_rate / cpu_peak:.0%}; {len(report.latencies)} answered, {dict(report.failures)}")
    print(f"  answers {_milliseconds(report.latencies)}; refusals {_milliseconds(report.refusal_latencies)}")


def _long_text(sentences: list[str]) -> str:
    return " ".join(sentences * 9)[:9_900_000]


def scaling(service: Running, sentences: list[str]) -> None:
    text = _long_text(sentences)
    for size in (10_000, 100_000):
        times = [min(_post(service, text=text[:length]) for _ in range(3)) for length in (size, 10 * size)]
        print(f"ten times {size:,} characters takes {times[1] / times[0]:.1f} times as long")


def large_request(service: Running, sentences: list[str]) -> None:
    text = _long_text(sentences)
    with ThreadPoolExecutor() as threads, httpx.Client(base_url=service.url) as client:
        large, health, small = threads.submit(_post, service, text=text), [], []
        while not large.done():
            health.append(client.get("/healthz").elapsed.total_seconds())
            small.append(client.post("/extract", json={"text": sentences[0]}).elapsed.total_seconds())
            time.sleep(0.05)
    print(f"a 10 MB request takes {large.result():.0f} s, and {service.peak_bytes() / 1e6:.0f} MB at most")
    print(f"  /healthz {_milliseconds(health)}")
    print(f"  small requests {_milliseconds(small)}; the slowest took {1000 * max(health + small):.0f} ms")


def memory(service: Running, sentences: list[str], total: int = 1_000_000) -> None:
    rng, sizes = random.Random(0), []

    def with_new_words(sentence: str) -> str:
        a, b, c = ("".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(3))
        return f"{a.title()} {b}-{c} {sentence}"

    for _ in range(total // 1000):
        _post(service, text=" ".join(map(with_new_words, rng.sample(sentences, 1000))))
        sizes.append(service.api.memory_info().rss / 1e6)
    warm = sizes[len(sizes) // 10 :]
    print(f"{total:,} sentences: {warm[0]:.0f} MB after a tenth, {warm[-1]:.0f} at the end, {max(warm):.0f} at most")


PARTS = {
    "throughput": throughput,
    "wrk": against_wrk,
    "overload-100": partial(overload, batch=100),
    "overload-10": partial(overload, batch=10),
    "scaling": scaling,
    "large": large_request,
    "memory": memory,
}


def main(
    data: Path = typer.Option(...),
    part: list[str] = typer.Option(list(PARTS), help="May be repeated. Each gets a new service."),
) -> None:
    if unknown := set(part) - set(PARTS):
        raise typer.BadParameter(f"no part {unknown.pop()!r}; use {', '.join(PARTS)}")
    sentences = held_out(data)["encyclopedia"][:10_000]
    for name in part:
        with serving(1) as service:
            print(f"{name}: ready in {service.seconds_to_ready:.1f} s, in {service.api.memory_info().rss / 1e6:.0f} MB")
            PARTS[name](service, sentences)


if __name__ == "__main__":
    typer.run(main)
