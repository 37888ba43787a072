"""Answers over HTTP, against nginx."""

import contextlib
import filecmp
import functools
import json
import re
import socket
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from compare.grids import kron
from compare.measure import release_binary, require_equal, row, run

WINDOW = {"s": 10, "n": 8, "k": 2, "r1": 123456789, "r2": 123456838, "c1": 987654321, "c2": 987654370}


@contextlib.contextmanager
def server(command: Callable[[str], list[str | Path]]) -> Iterator[tuple[str, int]]:
    """Runs the server that `command` makes for a free address, and gives its URL and process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with subprocess.Popen(command(address), stderr=subprocess.DEVNULL) as process:
        try:
            run("curl", "-so", "/dev/null", "--noproxy", "*", "--retry", "5", "--retry-connrefused", address)
            yield f"http://{address}", process.pid
        finally:
            process.terminate()


def alternate(measures: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def rate(url: str, body: object, work: Path) -> float:
    script = work / "request.lua"
    script.write_text(f"wrk.method = 'POST'; wrk.body = '{json.dumps(body)}'")
    report = run("wrk", "-t1", "-c16", "-d3s", "-s", script, url)
    found = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if not found or "Non-2xx" in report or "Socket errors" in report:
        sys.exit(report)
    return float(found[1])


def download(url: str, file: str | Path = "/dev/null") -> float:
    return float(run("curl", "-sSf", "--noproxy", "*", "-o", file, "-w", "%{speed_download}", url))


def peak_mib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def nginx(address: str, site: str, work: Path, workers: int = 1) -> list[str | Path]:
    paths = "".join(f"{kind}_temp_path t;" for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi"))
    settings = f"access_log off; keepalive_requests 1000000000; sendfile on; tcp_nopush on; {paths}"
    process = f"user daemon; daemon off; pid pid; worker_processes {workers}; events {{}}"
    (work / "nginx.conf").write_text(f"{process} http {{ {settings} server {{ listen {address}; {site} }} }}")
    return ["nginx", "-e", "stderr", "-p", work, "-c", "nginx.conf"]


def requests(work: Path) -> None:
    """The two contest requests, against nginx returning the same bytes."""
    binary = release_binary()
    cases = [
        ("the 50×50 window", "/carpet/region", WINDOW),
        ("`X...X` at time 9", "/cantor/count", {"pattern": ["X...X"], "time": 9}),
    ]

    def post(url: str, body: object) -> str:
        return run("curl", "-sSf", "--noproxy", "*", url, "-d", json.dumps(body))

    with server(lambda address: [binary, "--listen", address]) as (url, _):
        canned = "".join(f"location {path} {{ return 200 '{post(url + path, body)}'; }}" for _, path, body in cases)
        with server(lambda address: nginx(address, f"default_type application/json; {canned}", work, 2)) as (peer, _):
            for name, path, body in cases:
                require_equal(post(url + path, body) == post(peer + path, body), name)
                ours, theirs = alternate([functools.partial(rate, each + path, body, work) for each in (url, peer)], 9)
                row(f"{name} over HTTP", f"{ours:,.0f} a second", "nginx", f"{theirs:,.0f} a second", ours / theirs)


def downloads(work: Path) -> None:
    binary = release_binary()
    with (
        server(lambda address: [binary, "--listen", address]) as (url, pid),
        server(lambda address: nginx(address, "root .;", work)) as (files, _),
    ):
        # nginx's file comes from numpy, so comparing the two downloads checks ours.
        lines = np.pad(ord("1") - kron(9), ((0, 0), (0, 1)), constant_values=ord("\n"))
        lines.tofile(work / "carpet.txt")
        urls = f"{url}/carpet/region?s=9&format=text", f"{files}/carpet.txt"
        download(urls[0], work / "answer")
        require_equal(filecmp.cmp(work / "answer", work / "carpet.txt", shallow=False), "the s = 9 carpet")
        run("sync", work / "answer", work / "carpet.txt")
        ours, theirs = alternate([lambda: download(urls[0]), lambda: download(urls[1])], 15)
        speeds = f"{ours / 1e9:.2f} GB/s, in {peak_mib(pid)} MiB", f"{theirs / 1e9:.2f} GB/s"
        row("whole s = 9 carpet as text over HTTP", speeds[0], "nginx, from a cached file", speeds[1], ours / theirs)
