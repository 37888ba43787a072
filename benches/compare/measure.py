"""Times fractald and its peers, and prints the rows of the table."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def run(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def require_equal(same: bool, what: str) -> None:
    if not same:
        sys.exit(f"the answers differ: {what}")


def show(seconds: float) -> str:
    value, unit = (seconds * 1e6, "µs") if seconds < 1e-3 else (seconds * 1e3, "ms") if seconds < 1 else (seconds, "s")
    return f"{value:.{(value < 100) + (value < 10)}f} {unit}"


def row(work: str, ours: str, peer: str, theirs: str, ratio: float) -> None:
    print(f"| {work} | {ours} | {peer} | {theirs} | {ratio:,.{(ratio < 100) + (ratio < 10)}f}× |", flush=True)


def time_row(work: str, ours: float, peer: str, theirs: float) -> None:
    row(work, show(ours), peer, show(theirs), theirs / ours)


def engine(case: str, work: Path) -> tuple[float, bytes]:
    """One case of benches/engine: its median time, and its answer."""
    seconds = run("cargo", "bench", "-q", "--bench", "engine", "--", "--for-peers", case, work / "answer")
    return float(seconds), (work / "answer").read_bytes()


def timed(prepare: Callable[[], Callable[[], Any]], rounds: int) -> tuple[float, Any]:
    """The median time of the function that `prepare` returns, and its result. Preparing is not timed."""
    times = []
    for _ in range(rounds):
        function = prepare()
        began = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - began)
    return statistics.median(times), result


def release_binary() -> str:
    artifacts = run("cargo", "build", "-q", "--release", "--message-format=json").splitlines()
    return next(str(path) for line in artifacts if (path := json.loads(line).get("executable")))


def ask(*arguments: str) -> tuple[float, bytes]:
    """`fractald ask`, as a whole process: its median time, and its answer."""
    command = [release_binary(), "ask", *arguments]
    return timed(lambda: lambda: subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout, 7)
