"""How long a followed competitor is well in view, beside the program feed.

The chooser works from angle tracks that `shots track` wrote. What it picks is judged by the
independent ray caster, at moments that fall between the track's own.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.support import raycaster
from benchmarks.support.report import finish, show
from homestraight.cutting.angles import PROGRAM, AngleTrack
from homestraight.cutting.follow import Follower
from homestraight.cutting.taste import WELL_FILL, WELL_VISIBLE
from homestraight.director.venue.disk import open_venue
from homestraight.sample import angles, venues
from tests.micropython import run_on_micropython

TRAILING = ("CAN", "ESP")
#: A program feed for the whole race, as cameras and seconds: the field, and then the leaders.
RACE_PROGRAM = (("start", 25), ("helicopter", 25), ("chase", 15), ("halfway", 70), ("finish", 65))
#: The definition of "well in view", and a stricter one, to show how much depends on it.
FILLS = (WELL_FILL, 2 * WELL_FILL)

ON_MICROPYTHON = """
from homestraight.cutting.angles import AngleTrack
from homestraight.cutting.follow import Follower
text = {!r}
follower = Follower(AngleTrack.parse(text), "ESP")
"""


def tracked(venue):
    """The track of a whole venue, and the seconds that the command took."""
    with tempfile.TemporaryDirectory() as folder:
        path, began = Path(folder, "angles.json"), time.perf_counter()
        command = [sys.executable, "-m", "homestraight", "shots", "track", venue, "-o", path]
        subprocess.run(command, check=True)
        return AngleTrack.parse(path.read_text("utf-8")), time.perf_counter() - began


def played(track, competitor):
    follower = Follower(track, competitor)
    return [follower.angle_at(second).id for second in range(track.seconds)]


def compare(title, bundle, track, program, every_s):
    """`program` is the camera on the program feed in each second."""
    cameras = [angle.id for angle in track.angles if angle.id != PROGRAM]
    moments = np.arange(0.05, track.seconds, every_s)
    fills = []  # at each moment, by camera and then object: its fill if enough of it shows
    for moment in moments:
        scene = bundle.stage(track.start + moment).scene
        fills.append(
            {
                (camera, scene.objects[index].id): seen["fill"] * (seen["visible"] >= WELL_VISIBLE)
                for camera in cameras
                for index, seen in raycaster.picture(scene, scene.camera(camera), 48).items()
            }
        )

    def shares(id, on_offer):
        best = [
            max(now.get((camera, id), 0) for camera in on_offer[int(moment)])
            for moment, now in zip(moments, fills, strict=True)
        ]
        return [round(float(np.mean(np.array(best) >= least)), 3) for least in FILLS]

    figures, rows = {}, []
    for id in (each.id for each in track.competitors):
        chosen = played(track, id)
        shown = [program[at] if angle == PROGRAM else angle for at, angle in enumerate(chosen)]
        feeds = {
            "program": shares(id, [[camera] for camera in program]),
            "followed": shares(id, [[camera] for camera in shown]),
            "ceiling": shares(id, [cameras] * track.seconds),
        }
        cuts = sum(a != b for a, b in pairwise(shown))
        figures[id] = {name: each[0] for name, each in feeds.items()} | {"cuts": cuts}
        rows.append(
            [id, *(f"{usual:.0%} ({strict:.0%})" for usual, strict in feeds.values()), cuts]
        )
    columns = "Competitor", "Program", "Followed", "Ceiling", "Cuts"
    show(f"{title}: well in view (and at twice the size)", columns, rows)
    return figures


def on_a_television(track):
    """Processor time a call on MicroPython, for the race repeated to twenty minutes."""
    data = track.to_json() | {"seconds": 1200}
    data["seen"] = {
        id: {camera: (row * 1200)[:2400] for camera, row in rows.items()}
        for id, rows in track.seen.items()
    }
    text = json.dumps(data)

    def processor_ms(calls):
        began = sum(os.times()[2:4])  # of child processes
        run_on_micropython(ON_MICROPYTHON.format(text), *calls)
        return 1000 * (sum(os.times()[2:4]) - began)

    jobs = {
        "parse_ms": ["AngleTrack.parse(text)"] * 200,
        "new_second_ms": [f"follower.angle_at({at})" for at in range(1200)],
        "seek_ms": [f"follower.angle_at({at})" for at in range(1200, 0, -2)],
    }
    start_up = processor_ms([])
    figures = {
        name: round((processor_ms(calls) - start_up) / len(calls), 1)
        for name, calls in jobs.items()
    }
    figures["kilobytes"] = round(len(text) / 1000)
    show("A 20-minute track on MicroPython", figures, [figures.values()])
    return figures


def main():
    rowing, football = map(open_venue, venues.VENUES)
    sample = AngleTrack.parse(angles.TRACK.read_text("utf-8"))
    race, race_s = tracked(venues.ROWING)
    move, _ = tracked(venues.FOOTBALL)
    program = [angles.on_program(second) for second in range(sample.seconds)]
    along_the_course = [camera for camera, seconds in RACE_PROGRAM for _ in range(seconds)]
    figures = {
        "sample": compare("The sample's videos", rowing, sample, program, 0.7),
        "race": compare("The whole race", rowing, race, along_the_course, 3.3),
        "football": compare("The football move", football, move, ["main"] * move.seconds, 0.7),
    }
    gains = [
        figures["sample"][id]["followed"] / figures["sample"][id]["program"] for id in TRAILING
    ]
    figures |= {"trailing_gain": round(min(gains), 2), "micropython": on_a_television(race)}
    finish(figures | {"track_command_s": round(race_s, 1), "race_s": race.seconds})


if __name__ == "__main__":
    main()
