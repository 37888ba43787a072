"""Words, against Sage and plain Python."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from compare.measure import ROOT, engine, require_equal, time_row, timed

SAGE_SECONDS = 120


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

    def join() -> bytes:
        b, c = [b"b"], b"c"
        for _ in range(799):
            b.append(b[-1] + c)
            c += b"d"
        return b"".join([b"a", *b, b"\n"])

    theirs, word = timed(lambda: join, 7)
    ours, text = engine("/fractal/region?rule=a:ab,b:bc,c:cd,d:d&start=a&depth=800&format=text", work)
    require_equal(text == word, "the slow word")
    time_row("`a:ab,b:bc,c:cd,d:d` at depth 800 as text, 85 MB, in chunks", ours, "Python, joining bytes", theirs)
