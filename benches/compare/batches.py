"""Whole test files. Both sides read the queries from a file, and make the text of the answers."""

import functools
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import hilbert
import numpy as np
from hilbertcurve.hilbertcurve import HilbertCurve

from compare.measure import ask, engine, require_equal, time_row, timed

ABC242 = """
start = open("start").read()
for _ in range(int(input())):
    t, k = map(int, input().split())
    first = k >> t if t < 60 else 0
    print("ABC"[(ord(start[first]) - 65 + t + k.bit_count() - first.bit_count()) % 3])
"""
ABC380 = """
word = open("then").read()[2:200_002]
for _ in range(int(input())):
    block, place = divmod(int(input()), len(word))
    print(word[place].swapcase() if block.bit_count() % 2 else word[place])
"""


def against(name: str, arguments: list[str], queries: Path, peer: str, solve: Callable[[list[str]], str]) -> None:
    theirs, expected = timed(lambda: lambda: solve(queries.read_text().split()) + "\n", 5)
    ours, answer = ask(*arguments, f"values@{queries}", "format=text")
    require_equal(answer.decode() == expected, name)
    time_row(name, ours, peer, theirs)


def against_contest(
    name: str, arguments: list[str], queries: Path, solve: Callable[[list[str]], str], script: str
) -> None:
    """`script` is the same solution as contestants usually write it. It is run as a judge would."""
    against(name, arguments, queries, "Python that reads and prints all at once", solve)
    text = f"{len(queries.read_text().splitlines())}\n{queries.read_text()}".encode()
    judge = functools.partial(subprocess.run, [sys.executable, "-c", script], cwd=queries.parent, check=True)
    theirs, expected = timed(lambda: lambda: judge(input=text, stdout=subprocess.PIPE).stdout, 5)
    ours, answer = ask(*arguments, f"values@{queries}", "format=text")
    require_equal(answer == expected, name)
    time_row("the same", ours, "Python with `input` and `print` for each query", theirs)


def contests(work: Path) -> None:
    rng, queries = random.Random(242), work / "queries"
    start = "".join(rng.choices("ABC", k=100_000))
    depths = [rng.randrange(10**18 if index % 2 else 70) for index in range(100_000)]
    queries.write_text("".join(f"{t} {rng.randrange(min(10**18, len(start) << min(t, 60)))}\n" for t in depths))

    def abc242(words: list[str]) -> str:
        letters = []
        for t, k in zip(map(int, words[::2]), map(int, words[1::2]), strict=True):
            first = k >> t if t < 60 else 0
            letters.append("ABC"[(ord(start[first]) - 65 + t + k.bit_count() - first.bit_count()) % 3])
        return "\n".join(letters)

    (work / "start").write_text(start)
    arguments = ["/batch/fractal/region", "rule=A:BC,B:CA,C:AB", f"start@{work / 'start'}", "vary=depth,col"]
    against_contest("AtCoder ABC242 D, 100,000 queries", arguments, queries, abc242, ABC242)

    word = "".join(rng.choices("abcdefghijklmABCDEFGHIJKLM", k=200_000))
    queries.write_text("".join(f"{rng.randrange(10**18)}\n" for _ in range(200_000)))

    def abc380(words: list[str]) -> str:
        letters = []
        for k in map(int, words):
            block, place = divmod(k, len(word))
            letters.append(word[place].swapcase() if block.bit_count() % 2 else word[place])
        return "\n".join(letters)

    (work / "then").write_text(f"0:{word},1:{word.swapcase()}")
    arguments = ["/batch/fractal/region", "preset=thue-morse-word", "depth=10^100", f"then@{work / 'then'}", "vary=col"]
    against_contest("AtCoder ABC380 D, 200,000 queries", arguments, queries, abc380, ABC380)


def places(work: Path) -> None:
    rng, queries = random.Random(30), work / "queries"
    curve, peer = ["preset=hilbert-curve", "depth=30"], "numpy-hilbert-curve"

    def decode(words: list[str]) -> str:
        return "\n".join(f"{x} {y}" for x, y in hilbert.decode(np.array(words, dtype=np.int64), 2, 30).tolist())

    def encode(words: list[str]) -> str:
        return "\n".join(map(str, hilbert.encode(np.array(words, dtype=np.int64).reshape(-1, 2), 2, 30).tolist()))

    queries.write_text("".join(f"{rng.getrandbits(60)}\n" for _ in range(200_000)))
    arguments = ["/batch/fractal/curve", *curve, "limit=1", "vary=skip"]
    against("200,000 points of Hilbert's curve at depth 30", arguments, queries, peer, decode)
    queries.write_text("".join(f"{rng.getrandbits(30)} {rng.getrandbits(30)}\n" for _ in range(200_000)))
    against("200,000 visits in it", ["/batch/fractal/visits", *curve, "vary=x,y"], queries, peer, encode)

    number = rng.getrandbits(2000)
    theirs, point = timed(lambda: lambda: "{} {}\n".format(*HilbertCurve(1000, 2).point_from_distance(number)), 101)
    ours, answer = engine(f"/fractal/curve?preset=hilbert-curve&depth=1000&skip={number}&limit=1&format=text", work)
    require_equal(answer.decode() == point, "one far point")
    time_row("one point of it at depth 1,000", ours, "hilbertcurve", theirs)
