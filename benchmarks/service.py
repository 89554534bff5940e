"""The service's throughput, latency, behaviour under overload, and memory, with one API process."""

import random
import shutil
import string
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import orjson
import typer
from hybrid_openie.evaluation.load import Load, percentile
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


def overload(service: Running, sentences: list[str]) -> None:
    for batch in (100, 10):
        peak = max(Load(service.url, sentences, batch, connections).run(DEFAULT_METHOD).rate for connections in (2, 16))
        report = Load(service.url, sentences, batch, 400, 10, rate=10 * peak / batch).run(DEFAULT_METHOD)
        offered = (len(report.latencies) + report.failures.total()) * batch / 10 / peak
        print(f"batches of {batch}, offered {offered:.1f}x: {report.rate / peak:.0%} of peak goodput")
        print(
            " ",
            dict(report.failures),
            "answers",
            _milliseconds(report.latencies),
            "; refusals",
            _milliseconds(report.refusal_latencies),
        )


def large_documents(service: Running, sentences: list[str]) -> None:
    text = " ".join(sentences * 9)[:9_900_000]
    for size in (10_000, 100_000):
        times = [min(_post(service, text=text[:length]) for _ in range(3)) for length in (size, 10 * size)]
        print(f"ten times {size:,} characters takes {times[1] / times[0]:.1f} times as long")
    with ThreadPoolExecutor() as threads, httpx.Client(base_url=service.url) as client:
        large, health, small, peak = threads.submit(_post, service, text=text), [], [], 0
        while not large.done():
            health.append(client.get("/healthz").elapsed.total_seconds())
            small.append(client.post("/extract", json={"text": sentences[0]}).elapsed.total_seconds())
            peak = max(peak, service.api.memory_info().rss)
            time.sleep(0.05)
    print(f"during 10 MB ({large.result():.0f} s, peak {peak / 1e6:.0f} MB): /healthz {_milliseconds(health)}")
    print(f"  small requests {_milliseconds(small)}; the slowest took {1000 * max(health + small):.0f} ms")


def memory(service: Running, sentences: list[str], total: int) -> None:
    rng, sizes = random.Random(0), []

    def with_new_words(sentence: str) -> str:
        a, b, c = ("".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(3))
        return f"{a.title()} {b}-{c} {sentence}"

    for _ in range(total // 1000):
        _post(service, text=" ".join(map(with_new_words, rng.sample(sentences, 1000))))
        sizes.append(service.api.memory_info().rss / 1e6)
    warm = sizes[len(sizes) // 10 :]
    print(f"{total:,} sentences: {warm[0]:.0f} MB after a tenth, {warm[-1]:.0f} at the end, {max(warm):.0f} at most")


def main(data: Path = typer.Option(...), memory_sentences: int = 1_000_000) -> None:
    sentences = held_out(data)["encyclopedia"][:10_000]
    with serving(1) as service:
        print(f"ready in {service.seconds_to_ready:.1f} s, in {service.api.memory_info().rss / 1e6:.0f} MB")
        throughput(service, sentences)
        if shutil.which("wrk"):
            against_wrk(service, sentences)
        overload(service, sentences)
    with serving(1) as service:
        large_documents(service, sentences)
    if memory_sentences:
        with serving(1) as service:
            memory(service, sentences, memory_sentences)


if __name__ == "__main__":
    typer.run(main)
