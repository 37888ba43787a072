"""The Menger sponge, against numpy."""

import filecmp
import io
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compare.measure import engine, release_binary, require_equal, row, show, time_row, timed
from compare.serving import download, peak_mib, server

REGION = "/solid/region?preset=menger-sponge"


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
    ours, npy = engine(f"{REGION}&depth=6&format=npy", work)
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


def sponge_stl(depth: int) -> bytes:
    """Two triangles for each face where a cell differs from its neighbour, with no header."""
    grid = np.pad(sponge(depth)[::-1, ::-1].T.astype(np.int8), 1)
    record = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    parts = []
    for axis, unit in enumerate(np.eye(3, dtype=np.float32)):
        change = np.diff(grid, axis=axis)
        for sign in (1, -1):
            one, two = (np.roll(unit, 1), np.roll(unit, 2))[::sign]
            least = np.argwhere(change == -sign).astype(np.float32) + (unit - 1)
            faces = np.zeros((len(least), 2), dtype=record)
            faces["normal"] = sign * unit + 0
            faces["corners"] = least[:, None, None] + np.array([[0 * one, one, one + two], [0 * one, one + two, two]])
            parts.append(faces.tobytes())
    return b"".join(parts)


def bodies(work: Path) -> None:
    ours, theirs = (engine(f"{REGION}&depth=6&format={kind}", work)[0] for kind in ("png", "npy"))
    time_row("isometric PNG of the sponge, depth 6", ours, "fractald's npy, in chunks", theirs)
    theirs, expected = timed(lambda: lambda: sponge_stl(4), 7)
    ours, stl = engine(f"{REGION}&depth=4&format=stl", work)
    triangles = [np.sort(np.frombuffer(file, dtype="V50")) for file in (stl[84:], expected)]
    require_equal(np.array_equal(triangles[0], triangles[1]), "the sponge's surface")
    time_row("STL of the sponge, depth 4, in chunks", ours, "numpy", theirs)
