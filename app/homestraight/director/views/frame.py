"""What surrounds both screens: the bar, the transport, messages and dialogs."""

from __future__ import annotations

import time
from functools import partial

from homestraight.director.actions import file_drop, opening
from homestraight.director.actions.keyboard import HELP
from homestraight.director.console import Console
from homestraight.director.hub_link import Link
from homestraight.director.notices import Notice
from homestraight.director.replay import RATES
from homestraight.director.shots.analysis import METHODS
from homestraight.director.store.venues import LIVE
from homestraight.director.venue import edits
from homestraight.director.views import markup as m
from homestraight.director.views.markup import Tree, el

_GROUPS = {"race": "Stored races", "site": "Venues on this site", "own": "Your venues"}
_MIXER_LAMPS = {
    "none": ("off", "No mixer"),
    "connecting": ("wait", "OBS connecting"),
    "connected": ("good", "OBS connected"),
    "lost": ("bad", "OBS lost"),
}


def bar(console: Console) -> list[Tree | None]:
    screens = {"direct": "Direct", "setup": "Set-up"}
    lamps = _link_lamps(console, console.link) if console.link else []
    return [
        _sources(console),
        m.segments("Screen", screens, console.screen, partial(setattr, console, "screen")),
        el(".lamps", *lamps, _analysis_lamp(console)),
        m.select(
            "Method",
            console.analysis.method,
            partial(setattr, console.analysis, "method"),
            *m.options(METHODS),
        ),
        m.button("Keys and gestures", m.assign(console, "dialog", "help"), "help", "bare"),
    ]


def _sources(console: Console) -> Tree:
    async def choose(key: str) -> None:
        if key == "new":
            console.create()
        else:
            await opening.open_venue(console, key)

    names = console.venue_store.names | ({} if console.live else {console.key: console.venue.name})
    items = m.options({LIVE: "Live"} if console.link else {})
    for prefix, label in _GROUPS.items():
        if group := {key: name for key, name in names.items() if key.startswith(prefix)}:
            items.append(el("optgroup", *m.options(group), label=label, key=prefix))
    return m.select("Venue", console.key, choose, *items, *m.options({"new": "New venue…"}))


def _lamp(state: str, words: str, detail: str | None = None) -> Tree:
    return el(f"span.lamp.{state}", words, title=detail)


def _link_lamps(console: Console, link: Link) -> list[Tree | None]:
    if not link.connected:
        return [_lamp("bad", "Hub lost, reconnecting" if link.race else "Connecting to the hub")]
    unknown = link.devices.keys() - edits.tracks_in_use(console.venue) if console.live else ()
    to_setup = m.assign(console, "screen", "setup")
    return [
        m.button(m.counted(len(unknown), "unknown device"), to_setup, look="warning")
        if unknown
        else None,
        _lamp("good", "Hub connected"),
        _lamp(*_MIXER_LAMPS[link.mixer.status], link.mixer.detail),
    ]


def _analysis_lamp(console: Console) -> Tree:
    if console.analysis.paused:
        return _lamp("bad", "Ranking paused")
    return _lamp("good.timing", f"Analysis {console.analysis.milliseconds:.0f} ms")


def banner(console: Console) -> list[Tree | None]:
    faults = [console.analysis.paused]
    if (link := console.live) and link.race and not link.connected:
        faults.append("The hub cannot be reached. Tracking has stopped, and takes go nowhere.")
    elif link and link.mixer.status == "lost":
        faults.append(f"Takes are not reaching OBS. {link.mixer.detail}")
    if console.live and console.hub_venue_fault:
        faults.append(f"This page shows another venue than the hub's. {console.hub_venue_fault}.")
    if console.unsaved:
        faults.append(f"Changes are not saved: {console.unsaved}. Export keeps a venue or shots.")
    return [el("p", m.icon("alert"), fault) for fault in faults if fault]


def transport(console: Console) -> list[Tree | None]:
    stale = [
        el("span.silent", entrant.label, m.stale_badge(console.stage.stale_objects[entrant.id]))
        for entrant in console.venue.objects
        if entrant.id in console.stage.stale_objects
    ]
    more = len(stale) > 3 and el("span.silent", f"and {len(stale) - 3} more")
    silence = el(".silence", *stale[:3], more)
    if link := console.live:
        refused = sum(link.refused.values())
        return [
            el("span.badge.live", "Live"),
            el("span.clock", time.strftime("%H:%M:%S UTC", time.gmtime(console.stage.time))),
            el(
                "span.grow",
                link.race.get("name"),
                " · ",
                m.counted(len(link.devices), "device"),
                refused
                and el(
                    "span", f" · {m.counted(refused, 'packet')} refused", title=link.last_refusal
                ),
            ),
            silence,
            m.button("Start a new race", link.new_race if link.connected else None),
        ]
    replay = console.replay
    length, elapsed = replay.end - replay.start, replay.time - replay.start
    verb = "Pause" if replay.playing else "Play"
    rates = {f"{rate:g}": f"{rate:g}×" for rate in RATES}
    return [
        m.button(verb, replay.toggle if length else None, verb.lower(), "bare"),
        el("span.clock", m.duration(elapsed), el("small", f" / {m.duration(length)}")),
        m.slider(
            "Race time",
            round(elapsed, 1),
            lambda seconds: replay.seek(replay.start + seconds),
            min=0,
            max=round(length, 1),
            step="any",
            aria_valuetext=m.duration(elapsed),
        ),
        silence,
        m.select(
            "Speed",
            f"{replay.rate:g}",
            lambda rate: setattr(replay, "rate", float(rate)),
            *m.options(rates),
        ),
    ]


def notices(console: Console) -> list[Tree | None]:
    def dismiss(notice: Notice, undo: bool = False) -> object:
        console.notices.dismiss(notice)
        return undo and notice.undo and notice.undo()

    return [
        el(
            ".notice.fault" if notice.fault else ".notice",
            m.icon("alert") if notice.fault else None,
            el("span", notice.text),
            notice.undo and m.button("Undo", partial(dismiss, notice, undo=True)),
            m.button("Dismiss", partial(dismiss, notice), "close", "bare"),
            key=notice.text,
        )
        for notice in console.notices.showing
    ]


def dialog(console: Console) -> list[Tree | None]:
    if not console.dialog:
        return []
    title, *body = {"help": _help, "units": _units, "discard": _discard}[console.dialog](console)
    close = m.assign(console, "dialog", "")
    heading = el("header", el("h2", title), m.button("Close", close, "close", "bare"))
    return [el("dialog", heading, *body, aria_label=title, onClose=lambda _: close(), key=title)]


def _help(_: Console) -> Tree:
    def group(name: str, keys: dict[str, str]) -> Tree:
        pairs = (tree for key, use in keys.items() for tree in (el("dt", key), el("dd", use)))
        return el("section", el("h3", name), el("dl", *pairs))

    return ["Keys and gestures", el(".keys", *(group(*each) for each in HELP.items()), tabIndex=0)]


def _units(console: Console) -> Tree:
    def load(pitch: bool) -> None:
        file_drop.add_files(console, console.unmeasured, pitch, frame_rate=console.frame_rate)

    return [
        "This recording counts frames",
        m.note(f"{', '.join(console.unmeasured)}: give its frame rate, and say what x and y are."),
        m.number("Frames a second", console.frame_rate, partial(setattr, console, "frame_rate")),
        m.row(
            m.button("Metres", partial(load, False)),
            m.button("0 to 100 over a football pitch", partial(load, True)),
        ),
    ]


def _discard(console: Console) -> Tree:
    return [
        f"Discard your set-up of {console.venue.name}?",
        m.note(
            "What this browser keeps of it is deleted for good. Saved shots stay in the library."
        ),
        m.row(m.button("Discard", partial(opening.discard, console), look="danger")),
    ]


def files_handler(console: Console) -> m.Handler:
    return lambda event: file_drop.receive(console, event.files)
