"""What ten times the feed costs, in every format. The target is at most twelve times.

Each reading is the first of its feed in a fresh process, as a user's is, after a four-event one
that loads the modules: start-up would flatter the ratio.
"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from benchmarks.support.feeds import FORMATS, write_feed
from benchmarks.support.report import finish, show
from homestraight.feeds import read_feeds

EVENTS = 1000
REPEATS = 3


def measure(quantity: str, warm_up: str, folder: str, events: str) -> float:
    read_feeds(Path(warm_up).iterdir())
    paths = sorted(Path(folder).iterdir())
    if quantity == "bytes":
        tracemalloc.start()
    began = time.process_time()
    listing = read_feeds(paths)
    seconds = time.process_time() - began
    assert len(listing.events) == int(events)
    return tracemalloc.get_traced_memory()[1] if quantity == "bytes" else seconds


def in_fresh_process(*arguments: object) -> float:
    return float(
        subprocess.check_output(
            [sys.executable, "-m", "benchmarks.catalogue", *map(str, arguments)]
        )
    )


def main() -> None:
    figures, rows = {}, []
    sizes = (EVENTS, 10 * EVENTS)
    for name in FORMATS:
        with tempfile.TemporaryDirectory() as scratch:
            folders = {size: Path(scratch, str(size)) for size in (4, *sizes)}
            for size, folder in folders.items():
                write_feed(folder, name, size)
            runs = [
                [in_fresh_process(quantity, folders[4], folders[size], size) for size in sizes]
                for quantity in ["bytes"] + ["seconds"] * REPEATS
            ]
        memory, seconds = runs[0], [min(each) for each in zip(*runs[1:], strict=True)]
        ratios = {"time": seconds[1] / seconds[0], "memory": memory[1] / memory[0]}
        figures[name] = {f"{key}_ratio": round(ratio, 2) for key, ratio in ratios.items()}
        times, peaks = (f"{each:.3f}" for each in seconds), (f"{each / 1e6:.1f}" for each in memory)
        rows.append([name, *times, f"{ratios['time']:.1f}", *peaks, f"{ratios['memory']:.1f}"])
    columns = ["format", "s", "s at 10x", "ratio", "MB", "MB at 10x", "ratio"]
    show(f"Reading {sizes[0]:,} and {sizes[1]:,} events", columns, rows)
    worst = {
        key: max(each[key] for each in figures.values()) for key in ("time_ratio", "memory_ratio")
    }
    finish({**worst, "formats": figures})


if __name__ == "__main__":
    print(measure(*sys.argv[1:])) if sys.argv[1:] else main()
