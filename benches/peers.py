#!/usr/bin/env python3
"""Times fractald against outside peers, checks that their answers equal ours, and prints a table.

Arguments name the groups of rows to run, and with none it runs all.
Needs Linux, the packages in benches/requirements.txt, g++ (lifelib compiles itself on first use),
and cargo, curl, wrk and nginx on PATH. Every server and load it starts is on loopback and ends with it.
"""

import contextlib
import filecmp
import functools
import io
import json
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import lifelib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

ROOT = Path(__file__).resolve().parent.parent
SOLID = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], dtype=np.uint8)
SAGE_SECONDS = 120
WINDOW = {"s": 10, "n": 8, "k": 2, "r1": 123456789, "r2": 123456838, "c1": 987654321, "c2": 987654370}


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


def kron(depth: int) -> NDArray[Any]:
    """The carpet with 1 for solid. The small factor goes first, which is numpy's quicker order."""
    grid: NDArray[Any] = np.ones((1, 1), dtype=np.uint8)
    for _ in range(depth):
        grid = np.kron(SOLID, grid)
    return grid


def arrays(work: Path) -> None:
    theirs, solid = timed(lambda: lambda: kron(8), 15)
    streamed, npy = engine("stream", work)
    filled, cells = engine("array", work)
    require_equal(np.array_equal(np.load(io.BytesIO(npy)), 1 - solid) and cells == (1 - solid).tobytes(), "kron")
    time_row("whole 6561² carpet, in chunks as served", streamed, "`numpy.kron`", theirs)
    time_row("the same into one 43 MB array", filled, "`numpy.kron`", theirs)
    time_row("the same", filled, "`memset` of that array", engine("memset", work)[0])

    def pillow() -> bytes:
        file = io.BytesIO()
        Image.fromarray(kron(8).view(np.bool_)).save(file, "PNG")
        return file.getvalue()

    theirs, their_png = timed(lambda: pillow, 7)
    ours, png = engine("png", work)
    require_equal(np.array_equal(np.asarray(Image.open(io.BytesIO(png)).convert("1")), solid), "PNG")
    sized = [f"{show(seconds)}, {len(file) / 1000:.0f} kB" for seconds, file in ((ours, png), (theirs, their_png))]
    row("the same as PNG", sized[0], "`kron` and Pillow", sized[1], theirs / ours)


def lifelib_count(new_tree: Callable[[], Any], mask: list[list[int]], depth: int) -> Callable[[], int]:
    """Builds a mask's fractal in a fresh tree, so that no cached result helps, and returns the search for the mask."""
    tree = new_tree()
    cells = [(x, y, solid) for y, line in enumerate(mask) for x, solid in enumerate(line)]
    grid, live, dead = tree.pattern("o!"), tree.pattern(), tree.pattern()
    for x, y, solid in cells:
        (live if solid else dead)[x, y] = 1
    for level in range(depth):
        side, block, grid = len(mask) ** level, grid, tree.pattern()
        for x, y, solid in cells:
            if solid:
                grid += block.shift(x * side, y * side)
    return lambda: int(grid.match(live, dead).population)


def counts(work: Path) -> None:
    solid = kron(8).view(np.bool_)
    theirs, count = timed(lambda: lambda: np.count_nonzero(ndimage.binary_hit_or_miss(solid, SOLID)), 3)
    ours, answer = engine("ring-8", work)
    require_equal(int(answer) == count, "scipy")
    time_row("ring `000/010/000` in the carpet, depth 8", ours, "scipy `binary_hit_or_miss`", theirs)

    with contextlib.redirect_stdout(sys.stderr):
        new_tree = functools.partial(lifelib.load_rules("b3s23").lifetree, n_layers=1, memory=4000)

    def against_lifelib(case: str, name: str, mask: list[list[int]], depth: int) -> None:
        theirs, count = timed(lambda: lifelib_count(new_tree, mask, depth), 3)
        ours, answer = engine(case, work)
        require_equal(int(answer) == count, f"lifelib, {case}")
        time_row(name, ours, "lifelib `match`", theirs)

    against_lifelib("ring-9", "the same, depth 9", SOLID.tolist(), 9)
    against_lifelib("triangle", "`X./XX` in the Sierpinski triangle, depth 1,000", [[1, 0], [1, 1]], 1000)


def squiral_census(depth: int, side: int) -> NDArray[Any]:
    """The count of each patch, found by building the squiral and packing every patch into a uint64."""
    grid: NDArray[Any] = np.zeros((1, 1), dtype=np.uint8)
    for _ in range(depth):
        # A 1 becomes the opposite of what a 0 does, so the small factor can go first here too.
        grid = np.block([[1 - grid, grid, 1 - grid], [grid, grid, grid], [1 - grid, grid, 1 - grid]])
    places = len(grid) - side + 1
    lines = np.zeros((len(grid), places), dtype=np.uint8)
    for column in range(side):
        lines = lines << 1 | grid[:, column : column + places]
    patches = np.zeros((places, places), dtype=np.uint64)
    for line in range(side):
        patches <<= np.uint64(side)
        patches |= lines[line : line + places]
    return np.unique(patches, return_counts=True)[1]


def surveys(work: Path) -> None:
    theirs, counted = timed(lambda: lambda: squiral_census(7, 8), 7)
    census = "/fractal/census?preset=squiral"
    ours, answer = engine(f"{census}&depth=7&height=8&width=8&limit=100000", work)
    listed = [int(pattern["count"]) for pattern in json.loads(answer)["patterns"]]
    require_equal(listed == sorted(counted.tolist(), reverse=True), "the census")
    time_row("every 8×8 pattern in the squiral, depth 7", ours, "numpy `unique`", theirs)
    ours, answer = engine(f"{census}&depth=1000&height=42&width=42", work)
    require_equal(json.loads(answer)["distinct"] == "29190", "OEIS A375874")
    time_row("42×42 census of the squiral, depth 1,000", ours, "that same run", theirs)

    def pillow() -> bytes:
        file = io.BytesIO()
        Image.fromarray(kron(9) * np.uint8(255)).resize((1000, 1000), Image.Resampling.BOX).save(file, "PNG")
        return file.getvalue()

    theirs, their_png = timed(lambda: pillow, 3)
    ours, png = engine("/carpet/density?s=9&width=1000&format=png&shade=absolute", work)
    picture = np.asarray(Image.open(io.BytesIO(png)), dtype=np.int64)
    edges = np.arange(1001) * 3**9 // 1000
    sums = np.add.reduceat(np.add.reduceat(kron(9), edges[:-1], dtype=np.uint16), edges[:-1], axis=1)
    require_equal(np.abs(picture - 255.0 * sums / np.outer(np.diff(edges), np.diff(edges))).max() < 0.501, "density")
    # Pillow rounds a box's edges to the nearest cell rather than down, so its picture is only close.
    require_equal(np.abs(picture - np.asarray(Image.open(io.BytesIO(their_png)))).mean() < 5, "Pillow's density")
    time_row("1000×1000 density PNG of the carpet, depth 9", ours, "`kron` and Pillow's box resize", theirs)
    ours, _ = engine("/carpet/density?s=1000&width=1000&format=png", work)
    time_row("the same at depth 1,000", ours, "that same run", theirs)


def in_sage(*arguments: str) -> tuple[float, Any]:
    """One case of benches/in_sage.py: its median time, and its answer."""
    command = [sys.executable, str(ROOT / "benches/in_sage.py"), *arguments]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=SAGE_SECONDS).stdout)
    return report["seconds"], report["answer"]


def sage(work: Path) -> None:
    pattern = "10110101101101"
    theirs, count = in_sage("count", "0->1,1->10", "29", pattern)
    ours, answer = engine(f"/fractal/count?rule=0:1,1:10&start=0&depth=29&pattern={pattern}&format=text", work)
    require_equal(int(answer) == count > 0, "Sage's count")
    time_row("a 14-cell pattern in the Fibonacci word, depth 29", ours, "Sage `number_of_factor_occurrences`", theirs)

    # Sage gives no counts, and so needs no depth. Ours grow with it.
    theirs, factors = in_sage("language", "0->01,1->02,2->0", "100")
    for depth, name in ((20, "every factor of length 100 of the tribonacci word"), (1000, "the same")):
        ours, answer = engine(f"/fractal/census?preset=tribonacci&depth={depth}&width=100&limit=1000", work)
        listed = sorted(pattern["rows"][0] for pattern in json.loads(answer)["patterns"])
        require_equal(listed == factors, "Sage's language")
        time_row(f"{name}, depth {depth:,}", ours, "Sage `language`", theirs)

    theirs, distinct = in_sage("complexity", "0->01,1->10", "1000")
    ours, answer = engine("/fractal/complexity?rule=0:01,1:10&start=0&depth=100&size=1000", work)
    require_equal([int(count) for count in json.loads(answer)["distinct"]] == distinct, "Sage's complexity")
    time_row("sizes 1 to 1,000 of the Thue–Morse word", ours, "Sage `language`, and its prefixes", theirs)


def words(work: Path) -> None:
    cells = 10**8

    def concatenate() -> memoryview:
        a, b = b"0", b"01"
        while len(b) < cells:
            a, b = b, b + a
        return memoryview(b)[:cells]

    theirs, word = timed(lambda: concatenate, 7)
    for case, name in (
        ("fibonacci-stream", "10^8 cells of the Fibonacci word as text, in chunks"),
        ("fibonacci", "the same into one buffer"),
    ):
        ours, text = engine(case, work)
        require_equal(text == bytes(word) + b"\n", "the Fibonacci word")
        time_row(name, ours, "Python's `a, b = b, b + a` on bytes", theirs)


def dragon_word(depth: int) -> str:
    word, rule = "FX", str.maketrans({"X": "X+YF+", "Y": "-FX-Y"})
    for _ in range(depth):
        word = word.translate(rule)
    return word


def dragon_png(depth: int) -> bytes:
    """Walks the built word, and draws one line through its points, with the margin that fractald leaves."""
    x, y, dx, dy = 0, 0, 1, 0
    points = [(x, y)]
    for symbol in dragon_word(depth):
        if symbol == "F":
            x, y = x + dx, y + dy
            points.append((x, -y))
        elif symbol == "+":
            dx, dy = -dy, dx
        elif symbol == "-":
            dx, dy = dy, -dx
    line = np.array(points, dtype=np.float32)
    line -= line.min(axis=0)
    line = line * (920 / line.max()) + 40
    width, height = (round(float(side)) + 40 for side in line.max(axis=0))
    image, file = Image.new("L", (width, height), 255), io.BytesIO()
    ImageDraw.Draw(image).line(line.ravel().tolist(), fill=0)
    image.save(file, "PNG")
    return file.getvalue()


def curves(work: Path) -> None:
    theirs, their_png = timed(lambda: lambda: dragon_png(20), 5)
    ours, png = engine("/fractal/curve?preset=dragon-curve&depth=20&format=png", work)
    ink, their_ink = (np.asarray(Image.open(io.BytesIO(file)).convert("L")) < 128 for file in (png, their_png))
    require_equal(ink.shape == their_ink.shape and bool(np.mean(ink != their_ink) < 0.03), "the dragon's picture")
    time_row("the dragon at depth 20, as a PNG 1,000 pixels wide", ours, "Python with Pillow", theirs)

    theirs, word = timed(lambda: lambda: dragon_word(22), 5)
    ours, text = engine("/fractal/region?preset=dragon-curve&depth=22&format=text", work)
    require_equal(text == word.encode() + b"\n", "the dragon's word")
    time_row("the dragon's word at depth 22, as text", ours, "Python's `str.translate`, repeated", theirs)


def symbols(work: Path) -> None:
    names = [name for name in map(chr, range(32, 127)) if name not in '?/,:"\\']
    blocks = np.random.default_rng(148).integers(len(names), size=(len(names), 2, 2), dtype=np.uint8)
    start, depth = names.index("A"), 10
    # A block's row is looked up as one number, and lands in its place with no transposing.
    pairs = [np.ascontiguousarray(blocks[:, line]).view(np.uint16).ravel() for line in range(2)]

    def build() -> NDArray[Any]:
        grid: NDArray[Any] = np.full((1, 1), start, dtype=np.uint8)
        for _ in range(depth):
            grid = np.stack([pair.take(grid) for pair in pairs], axis=1).view(np.uint8).reshape(2 * len(grid), -1)
        return grid

    pattern = build()[501:504, 303:306]

    def count() -> int:
        grid = build()
        places = len(grid) - 2
        matches = np.ones((places, places), dtype=np.bool_)
        for (down, across), cell in np.ndenumerate(pattern):
            matches &= grid[down : down + places, across : across + places] == cell
        return int(np.count_nonzero(matches))

    def spell(grid: NDArray[Any]) -> list[str]:
        return ["".join(names[cell] for cell in line) for line in grid]

    rule = {name: spell(block) for name, block in zip(names, blocks, strict=True)}
    fields = {"rule": json.dumps(rule), "start": names[start], "depth": depth, "pattern": json.dumps(spell(pattern))}
    theirs, counted = timed(lambda: count, 51)
    ours, answer = engine(f"/fractal/count?{urlencode(fields)}&format=text", work)
    require_equal(int(answer) == counted, "the count under 89 symbols")
    time_row("a 3×3 pattern under a random 2×2 rule of 89 symbols, depth 10", ours, "numpy, building the grid", theirs)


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


def release_binary() -> str:
    artifacts = run("cargo", "build", "-q", "--release", "--message-format=json").splitlines()
    return next(str(path) for line in artifacts if (path := json.loads(line).get("executable")))


def peak_mib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def sponge(depth: int) -> NDArray[Any]:
    """The Menger sponge with 1 for solid. A cube is kept if it is in the middle on at most one axis."""
    mask = ((np.indices((3, 3, 3)) == 1).sum(axis=0) <= 1).astype(np.uint8)
    grid: NDArray[Any] = np.ones((1, 1, 1), dtype=np.uint8)
    for _ in range(depth):
        grid = np.kron(mask, grid)
    return grid


def sponge_census(depth: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each 3x3x3 patch as 27 bits, first cell highest, and its count. Patches are packed one axis at a time."""
    grid = sponge(depth)
    grid = grid[:, :, :-2] << 2 | grid[:, :, 1:-1] << 1 | grid[:, :, 2:]
    grid = grid.astype(np.uint16)
    grid = grid[:, :-2] << 6 | grid[:, 1:-1] << 3 | grid[:, 2:]
    grid = grid.astype(np.uint32)
    return np.unique(grid[:-2] << 18 | grid[1:-1] << 9 | grid[2:], return_counts=True)


def solids(work: Path) -> None:
    theirs, solid = timed(lambda: lambda: sponge(6), 5)
    ours, npy = engine("sponge-stream", work)
    require_equal(np.array_equal(np.load(io.BytesIO(npy)), solid), "the sponge")
    binary, fields = release_binary(), "preset=menger-sponge"
    with server(lambda address: [binary, "--listen", address]) as (url, pid):
        download(f"{url}/solid/region?{fields}&depth=6&format=npy", work / "served")
        require_equal(filecmp.cmp(work / "served", work / "answer", shallow=False), "the sponge over HTTP")
        streamed = f"{show(ours)}, and served in {peak_mib(pid)} MiB"
    row("whole 729³ Menger sponge as npy, in chunks", streamed, "`numpy.kron`", show(theirs), theirs / ours)

    theirs, count = timed(lambda: lambda: sum(np.count_nonzero(layer[:, 1:] & layer[:, :-1]) for layer in solid), 5)
    ours, answer = engine(f"/solid/count?{fields}&depth=6&pattern=XX&format=text", work)
    require_equal(int(answer) == count, "the sponge's pairs")
    time_row("`XX` in that sponge", ours, "numpy, given the array", theirs)

    theirs, (patches, counted) = timed(lambda: lambda: sponge_census(5), 5)
    ours, answer = engine(f"/solid/census?{fields}&depth=5&layers=3&height=3&width=3&limit=100000", work)
    bits = str.maketrans(".X", "01")
    listed = {
        int("".join(map("".join, pattern["layers"])).translate(bits), 2): int(pattern["count"])
        for pattern in json.loads(answer)["patterns"]
    }
    require_equal(listed == dict(zip(patches.tolist(), counted.tolist(), strict=True)), "the sponge's census")
    time_row("every 3×3×3 pattern in the sponge, depth 5", ours, "numpy `unique`", theirs)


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


def main() -> None:
    every = arrays, counts, surveys, sage, words, curves, symbols, solids, requests, downloads
    groups = {group.__name__: group for group in every}
    chosen = sys.argv[1:] or list(groups)
    if not set(chosen) <= set(groups):
        sys.exit(f"usage: peers.py [{' | '.join(groups)}]...\n\n{__doc__}")
    print("| Work | fractald | Peer | Its result | Ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as directory:
        # nginx's workers drop their privileges, and must still read the file.
        Path(directory).chmod(0o755)
        for name in chosen:
            groups[name](Path(directory))


if __name__ == "__main__":
    main()
