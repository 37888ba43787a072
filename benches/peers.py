#!/usr/bin/env python3
"""Times fractald against outside peers, checks that their answers equal ours, and prints a table.

Arguments name the groups of rows to run, and with none it runs all.
Needs Linux, the packages in benches/requirements.txt, g++ (lifelib compiles itself on first use),
and cargo, curl, wrk and nginx on PATH. Every server and load it starts is on loopback and ends with it.
"""

import sys
import tempfile
from pathlib import Path

from compare.batches import contests, places
from compare.curves import curves
from compare.densities import densities
from compare.grids import arrays, components, counts, surveys, symbols
from compare.serving import downloads, requests
from compare.solids import bodies, solids
from compare.words import sage, words


def main() -> None:
    in_process = arrays, counts, surveys, densities, sage, words, curves, symbols, components, solids, bodies
    every = *in_process, contests, places, requests, downloads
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
