"""The dragon, as a picture and as a word."""

import io
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from compare.measure import engine, require_equal, time_row, timed


def dragon_word(depth: int) -> str:
    word, rule = "FX", str.maketrans({"X": "X+YF+", "Y": "-FX-Y"})
    for _ in range(depth):
        word = word.translate(rule)
    return word


def dragon_png(depth: int) -> bytes:
    """Folds the headings, sums the steps, and sets a pixel for each point, with the margin that fractald leaves."""
    headings: NDArray[Any] = np.zeros(1, dtype=np.uint8)
    for _ in range(depth):
        headings = np.concatenate([headings, (headings[::-1] + 1) & 3])
    tables = np.array([[1, 0, -1, 0], [0, -1, 0, 1]], dtype=np.int32)
    places = [np.cumsum(table.take(headings), dtype=np.int32) for table in tables]
    sides = [int(place.max() - place.min()) for place in places]
    scale = np.float32(920 / max(sides))
    x, y = (((place - place.min()).astype(np.float32) * scale).astype(np.int32) + 40 for place in places)
    width, height = (round(float(side * scale)) + 80 for side in sides)
    image = np.full((height, width), 255, dtype=np.uint8)
    image.ravel()[y * width + x] = 0
    return bytes(cv2.imencode(".png", image)[1])


def curves(work: Path) -> None:
    theirs, their_png = timed(lambda: lambda: dragon_png(20), 15)
    ours, png = engine("/fractal/curve?preset=dragon-curve&depth=20&format=png", work)
    ink, their_ink = (np.asarray(Image.open(io.BytesIO(file)).convert("L")) < 128 for file in (png, their_png))
    require_equal(ink.shape == their_ink.shape and bool(np.mean(ink != their_ink) < 0.03), "the dragon's picture")
    time_row("the dragon at depth 20, as a PNG 1,000 pixels wide", ours, "numpy's `cumsum`, and OpenCV", theirs)

    theirs, word = timed(lambda: lambda: dragon_word(22), 5)
    ours, text = engine("/fractal/region?preset=dragon-curve&depth=22&format=text", work)
    require_equal(text == word.encode() + b"\n", "the dragon's word")
    time_row("the dragon's word at depth 22, as text", ours, "Python's `str.translate`, repeated", theirs)
