"""Rendering, counting and surveying flat grids."""

import contextlib
import functools
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import cc3d
import lifelib
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from compare.measure import engine, require_equal, row, show, time_row, timed

SOLID = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], dtype=np.uint8)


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


def components(work: Path) -> None:
    mask = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 1]], dtype=np.uint8)
    grid = functools.reduce(lambda grid, _: np.kron(mask, grid), range(7), mask).view(np.bool_)
    path, peer = "/fractal/count?mask=XX./.XX/X.X&format=text", "connected-components-3d, given the grid"
    for name, cells, work_name in (("X", grid, "components of `XX./.XX/X.X`"), (".", ~grid, "those of its blanks")):
        label = functools.partial(cc3d.connected_components, cells, connectivity=4, return_N=True)
        theirs, (_, count) = timed(lambda label=label: label, 5)  # type: ignore[misc]
        ours, answer = engine(f"{path}&depth=8&components={name}", work)
        require_equal(int(answer) == count, work_name)
        time_row(f"{work_name}, depth 8", ours, peer, theirs)
        if name == "X":
            time_row("the same at depth 1,000", engine(f"{path}&depth=1000&components=X", work)[0], "that run", theirs)
