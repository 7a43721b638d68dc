"""Two fictional venues, as ordinary venue and track files.

`python -m homestraight.sample.venues` writes the files again from `race.py` and `attack.py`.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
ROWING, FOOTBALL = VENUES = [FOLDER / "rowing" / "venue.json", FOLDER / "football" / "venue.json"]
