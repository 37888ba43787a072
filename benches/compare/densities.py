"""Pictures of a density, against numpy."""

import functools
import io
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from compare.grids import kron
from compare.measure import engine, require_equal, row, show, time_row, timed


def pixels(png: bytes) -> NDArray[Any]:
    """The greys, or the places in the palette."""
    return np.asarray(Image.open(io.BytesIO(png)), dtype=np.int64)


def carpet_png(depth: int, boxes: int) -> bytes:
    """The carpet has low rank: a row is one of 2^depth kinds, by which of its digits are 1, and so is a column.

    So the picture is the product of three matrices: the rows of each kind in each box, the kinds of row and column that
    meet in a filled cell, and the first again.
    """
    kinds: NDArray[Any] = np.zeros(1, dtype=np.intp)
    for _ in range(depth):
        kinds = (2 * kinds[:, None] + [0, 1, 0]).ravel()
    sides = np.diff(np.arange(boxes + 1) * len(kinds) // boxes)
    in_box = np.bincount(np.repeat(np.arange(boxes) << depth, sides) + kinds, minlength=boxes << depth)
    shares = in_box.reshape(boxes, -1).astype(np.float32) / sides[:, None].astype(np.float32)
    every = np.arange(1 << depth, dtype=np.uint16)
    filled = ((every[:, None] & every) == 0) * np.float32(255)
    return bytes(cv2.imencode(".png", cv2.convertScaleAbs(shares @ filled @ shares.T))[1])


def x_ray_png(mask: NDArray[Any], depth: int, boxes: int) -> bytes:
    """Sums the mask's layers first, which leaves a flat Kronecker power."""
    flat = mask.sum(axis=0, dtype=np.float32)
    sums = functools.reduce(lambda grid, _: np.kron(flat, grid), range(depth - 1), flat)
    edges = np.arange(boxes + 1) * len(sums) // boxes
    sides = np.diff(edges).astype(np.float32)
    shares = np.add.reduceat(np.add.reduceat(sums, edges[:-1]), edges[:-1], axis=1) / np.outer(sides, sides)
    return bytes(cv2.imencode(".png", cv2.convertScaleAbs(shares, alpha=255 / float(shares.max())))[1])


def densities(work: Path) -> None:
    theirs, their_png = timed(lambda: lambda: carpet_png(9, 1000), 15)
    ours, png = engine("/carpet/density?s=9&width=1000&format=png&shade=absolute", work)
    edges = np.arange(1001) * 3**9 // 1000
    sums = np.add.reduceat(np.add.reduceat(kron(9), edges[:-1], dtype=np.uint16), edges[:-1], axis=1)
    exact = 255.0 * sums / np.outer(np.diff(edges), np.diff(edges))
    require_equal(all(np.abs(pixels(file) - exact).max() < 0.501 for file in (png, their_png)), "density")
    sized = [f"{show(seconds)}, {len(file) / 1000:.0f} kB" for seconds, file in ((ours, png), (theirs, their_png))]
    peer = "numpy, by a product of three matrices, and OpenCV"
    row("1000×1000 density PNG of the carpet, depth 9", sized[0], peer, sized[1], theirs / ours)
    ours, _ = engine("/carpet/density?s=1000&width=1000&format=png", work)
    time_row("the same at depth 1,000", ours, "that same run", theirs)

    spelt = "XXX/X.X/XX.//X.X/.X./X.X//XX./X.X/XXX"
    mask = np.array([cell == "X" for cell in spelt.replace("/", "")]).reshape(3, 3, 3)
    theirs, their_png = timed(lambda: lambda: x_ray_png(mask, 6, 700), 15)
    ours, png = engine(f"/solid/density?mask={spelt}&depth=6&width=700&format=png", work)
    require_equal(np.abs(pixels(png) - pixels(their_png)).max() <= 1, "the X-ray")
    time_row(f"X-ray of `{spelt}` at depth 6, 700 pixels wide", ours, "`kron` of the layers' sum, and OpenCV", theirs)
