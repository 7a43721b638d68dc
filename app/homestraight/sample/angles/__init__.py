"""The end of the sample rowing final, filmed by its own cameras, and the angle track of it.

`python -m homestraight.sample.angles` makes the files again. That takes some minutes, and PyAV.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
TRACK = FOLDER / "angles.json"
#: The videos' length, and when in them the winner crosses the line.
DURATION_S, FINISH_S = 42, 32
#: The cameras whose videos are published.
CAMERAS = ("helicopter", "chase", "finish", "head-on", "bow-can", "bow-nzl")
#: The program feed's cuts, by video second. As a real one would, it stays with the race for gold,
#: but for a look at the whole field and one at the race for bronze.
CUTS = {0: "helicopter", 5: "bow-nzl", 11: "chase", 15: "head-on", 22: "finish", 36: "head-on"}


def on_program(video_s: float) -> str:
    return CUTS[max(cut for cut in CUTS if cut <= video_s)]
