"""The settings of whatever is selected in set-up: the venue, a recording, an object or a camera."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from homestraight.director import arranging, keeping
from homestraight.director.console import Console
from homestraight.director.venue import Entrant, Ground, Rig, Role, TrackFile
from homestraight.director.views import markup as m
from homestraight.director.views.markup import Tree, el
from homestraight.director.workbench import Item, can_turn
from homestraight.errors import InputError
from homestraight.shots.builtin import PREFIX
from homestraight.shots.scene import Limits

_AIMING = {"hand": "By hand", "follow": "Follows", "head": "Tracked head"}


def inspector(console: Console) -> list[Tree | None]:
    bench, item = console.bench, console.bench.selected
    if item is None:
        return [el(".heading", el("h2", "Venue")), el(".panel", *_venue(console), key="venue")]
    picture = None
    if isinstance(item, Rig):
        title, name, body = "Camera", item.id, _camera(console, item)
        hint = can_turn(item) and el("span.badge.title", "Drag to aim")
        gestures = m.surface(partial(bench.point_at_picture, item))
        picture = el(".picture.aiming", hint, data_view=f"recreation:{item.id}", **gestures)
    elif isinstance(item, Entrant):
        title, name, body = "Object", item.id, _object(console, item)
    else:
        title, name, body = "Recording", item.file, _recording(console, item)
    remove = m.button("Remove", partial(bench.remove, item), "delete")
    return [el(".heading", el("h2", title), remove), picture, el(".panel", *body, key=title + name)]


def _numbers(
    labels: Sequence[str],
    values: Sequence[float],
    change: Callable[[Any], object],
    unit: str = "",
    digits: int = 2,
) -> Tree:
    """A row of fields for one tuple."""

    def put(index: int, value: float) -> object:
        return change(tuple(value if n == index else old for n, old in enumerate(values)))

    return m.row(
        *(
            m.number(label, values[n], partial(put, n), unit, digits)
            for n, label in enumerate(labels)
        )
    )


def _setter(
    console: Console, item: Item | TrackFile, name: str, blank: Any = ...
) -> Callable[[Any], None]:
    """With `blank`, an empty value becomes that."""

    def put(value: Any) -> None:
        console.bench.change(item, **{name: value if value or blank is ... else blank})

    return put


def _place(latitude_longitude: str) -> tuple[float, float]:
    try:
        lat, lon = map(float, latitude_longitude.replace(",", " ").replace("°", " ").split())
    except ValueError as error:
        raise InputError(
            "Give latitude and longitude in degrees, like 39.40921, -0.32253."
        ) from error
    return lat, lon


def _geographic(
    label: str, place: tuple[float, float] | None, change: Callable[[Any], object]
) -> Tree:
    """One field, as a map copies them."""
    shown = f"{place[0]:.6f}, {place[1]:.6f}" if place else ""
    return m.text(
        label, shown, lambda typed: change(_place(typed)), placeholder="39.40921, -0.32253"
    )


def _venue(console: Console) -> Tree:
    bench, venue, shelf = console.bench, console.venue, console.shelf
    grounds = {name: name.capitalize() for name in get_args(Ground)} | {"pitch": "Football pitch"}

    def put(name: str, value: Any) -> None:
        bench.set(replace(venue, **{name: value or getattr(venue, name)}))

    def move_origin(origin: tuple[float, float]) -> None:
        bench.set(arranging.with_origin(venue, origin))
        bench.plan.fitted = False

    verb = "Delete this venue" if console.key.startswith("own:") else "Discard my changes"
    starts = {"empty": "Nothing"} | shelf.names
    return [
        m.text("Name", venue.name, partial(put, "name")),
        m.choice("Ground", grounds, venue.ground, partial(put, "ground")),
        _geographic("Origin: latitude, longitude", venue.origin, move_origin),
        m.note("Positions are metres east, north and up from the origin."),
        el("h3", "Keeping it"),
        m.note(
            "The hub keeps this set-up for every console."
            if console.live
            else "Changes are saved in this browser as you make them."
        ),
        m.row(
            m.button(
                "Export",
                lambda: shelf.host.download(f"{venue.name}.zip", bench.bundle.archive()),
                "export",
            ),
            console.key in shelf.kept and m.button(verb, m.assign(console, "dialog", "discard")),
            console.live
            and m.menu("Start again from…", starts, partial(keeping.start_live_from, console)),
        ),
    ]


def _recording(console: Console, source: TrackFile) -> Tree:
    put, tracks = partial(_setter, console, source), console.bench.bundle.recording(source)
    rows = (
        (
            name,
            str(len(track.fixes)),
            str(track.counts["wild"]),
            m.duration(track.end - track.start),
        )
        for name, track in tracks.items()
    )
    is_local = not any(track.geographic for track in tracks.values())
    return [
        source.frame_rate and m.number("Frames a second", source.frame_rate, put("frame_rate")),
        is_local
        and _numbers(("Metres per x", "Metres per y"), source.scale, put("scale"), digits=4),
        is_local and _numbers(("Shift east", "Shift north"), source.shift, put("shift"), "m"),
        m.table(("Track", "Fixes", "Wild", "Length"), rows),
    ]


def _position(console: Console, item: Item) -> Tree:
    bench, venue = console.bench, console.venue
    axes = (
        ("Right", "Forward", "Up")
        if isinstance(item, Rig) and item.mount
        else ("East", "North", "Up")
    )

    def place(where: tuple[float, float]) -> None:
        bench.set(arranging.updated(venue, arranging.placed_at(venue, item, *where)))

    on_globe = venue.origin and arranging.is_placed(item)
    heights = _setter(console, item, "heights")
    return el(
        ".group",
        _numbers(axes, item.position, _setter(console, item, "position"), "m"),
        on_globe and _geographic("Latitude, longitude", arranging.geographic(venue, item), place),
        item.track and m.note("These are added to the track's position."),
        item.track and m.toggle("Use the track's GPS heights", item.heights, heights),
    )


def _object(console: Console, item: Entrant) -> Tree:
    bench, put = console.bench, partial(_setter, console, item)
    tracks = {"": "None: it stands still"} | {name: name for name in console.tracks}
    models = arranging.model_names(bench.bundle.files)

    def put_model(model: str) -> None:
        """A file's name says nothing of its kind, which stays as it was."""
        is_known = model.startswith(PREFIX)
        bench.change(item, model=model, kind=arranging.kind_of(model) if is_known else item.kind)

    unlike = any(other.model != item.model for other in console.venue.competitors)
    return [
        m.row(
            m.text("Name", item.label, put("name")),
            m.text("Colour", item.colour, put("colour"), type="color"),
        ),
        m.choice("Model", models, item.model, put_model),
        unlike
        and item.role == "competitor"
        and m.button(
            "Give every competitor this model",
            lambda: bench.set(arranging.in_uniform(console.venue, item)),
        ),
        m.row(
            m.choice(
                "Role", {role: role.capitalize() for role in get_args(Role)}, item.role, put("role")
            ),
            m.text("Kind", item.kind, put("kind", item.kind)),
            m.text(
                "Nation",
                item.nation,
                lambda code: put("nation")(code.upper()),
                maxLength=3,
                placeholder="ESP",
            ),
        ),
        el("h3", "Position"),
        m.choice(
            "Track",
            tracks,
            item.track,
            lambda name: bench.assign(name, "object", item.id) if name else put("track")(None),
        ),
        _position(console, item),
        m.number("Heading", item.heading, put("heading"), "°"),
        m.button("Mount a camera on it", partial(bench.mount_camera, item), "camera"),
    ]


def _camera(console: Console, rig: Rig) -> Tree:
    put, venue = partial(_setter, console, rig), console.venue
    carriers = {"": "The ground"} | {f"mount:{item.id}": item.label for item in venue.objects}
    carriers |= {f"track:{name}": f"Track {name}" for name in console.tracks}
    carrier = f"mount:{rig.mount}" if rig.mount else rig.track and f"track:{rig.track}"

    def carry(value: str) -> None:
        how, _, name = value.partition(":")
        console.bench.place_camera(
            rig, console.stage, name if how == "mount" else None, name if how == "track" else None
        )

    def aim_by(way: str) -> None:
        console.bench.aim_by(rig, way, console.stage, console.tracks)

    way = "head" if rig.head else "follow" if rig.follow else "hand"
    return [
        m.text("Name", rig.label, put("name")),
        m.toggle("Leave out of the ranking", rig.excluded, put("excluded")),
        el("h3", "Position"),
        m.choice("Carried by", carriers, carrier, carry),
        _position(console, rig),
        el("h3", "Aim"),
        m.segments("Aim", _AIMING, way, aim_by),
        el(
            ".group",
            *{"hand": _by_hand, "follow": _following, "head": _head}[way](console, rig),
            key=way,
        ),
        _numbers(("View across", "View upright"), rig.fov, put("fov"), "°"),
        el("h3", "Limits"),
        el(".group", *_limits(console, rig)),
        el("h3", "Real picture and mixer"),
        *_outputs(console, rig),
    ]


def _by_hand(console: Console, rig: Rig) -> Tree:
    def put(angles: tuple[float, float, float]) -> None:
        pan, tilt = (rig.limits or Limits()).clamp(*angles[:2])
        console.bench.change(rig, pan=pan, tilt=tilt, roll=angles[2])

    return [_numbers(("Pan", "Tilt", "Roll"), (rig.pan, rig.tilt, rig.roll), put, "°")]


def _following(console: Console, rig: Rig) -> Tree:
    put = partial(_setter, console, rig)

    def include(id: str, on: bool) -> None:
        put("follow")((*rig.follow, id) if on else tuple(each for each in rig.follow if each != id))

    boxes = (
        m.toggle(item.label, item.id in rig.follow, partial(include, item.id))
        for item in console.venue.objects
        if item.id in rig.follow or (item.id != rig.mount and item.role != "scenery")
    )
    return [
        el(".fields", *boxes, role="group", aria_label="Objects to follow"),
        m.toggle(
            "Zoom to keep them framed",
            rig.span is not None,
            lambda on: put("span")(30.0 if on else None),
        ),
        rig.span and m.number("Room across", rig.span, put("span"), "m"),
    ]


def _head(console: Console, rig: Rig) -> Tree:
    put, track = partial(_setter, console, rig), console.tracks.get(rig.head or "")
    pose = track.pose(console.stage.time) if track else None
    reading = pose and f"It reports pan {pose.heading:.1f}°, tilt {pose.pitch:.1f}°" + (
        "." if pose.zoom is None else f", zoom {pose.zoom:g}."
    )
    landmarks = {item.id: item.label for item in console.venue.objects if item.id != rig.mount}
    lens = el(
        "textarea",
        name="Lens table",
        rows=3,
        placeholder="0 60\n16384 3.5",
        value="\n".join(f"{zoom:.10g} {fov:g}" for zoom, fov in rig.lens),
        onChange=lambda event: put("lens")(arranging.parse_lens(event.value)),
    )
    return [
        m.choice("Head", {name: name for name in console.tracks}, rig.head, put("head")),
        m.note(reading or "It has sent nothing yet."),
        m.row(
            m.number("Pan zero", rig.pan_zero, put("pan_zero"), "°"),
            pose
            and landmarks
            and m.menu(
                "It now points at…", landmarks, partial(console.bench.zero_pan, rig, console.stage)
            ),
        ),
        m.field("Lens table", lens, "zoom reading, then degrees across"),
    ]


def _limits(console: Console, rig: Rig) -> Tree:
    put, limits = _setter(console, rig, "limits"), rig.limits
    turns = m.toggle("It can turn", bool(limits), lambda on: put(arranging.PTZ if on else None))
    if limits is None:
        return [turns]
    return [
        turns,
        _numbers(
            ("Pan from", "Pan to"), limits.pan, lambda pan: put(replace(limits, pan=pan)), "°"
        ),
        _numbers(
            ("Tilt from", "Tilt to"), limits.tilt, lambda tilt: put(replace(limits, tilt=tilt)), "°"
        ),
        m.toggle(
            "It can zoom",
            bool(limits.zoom),
            lambda on: put(replace(limits, zoom=arranging.PTZ.zoom if on else None)),
        ),
        limits.zoom
        and _numbers(
            ("Narrowest", "Widest"), limits.zoom, lambda zoom: put(replace(limits, zoom=zoom)), "°"
        ),
    ]


def _outputs(console: Console, rig: Rig) -> Tree:
    put = partial(_setter, console, rig)
    scenes = {name: name for name in (console.live.mixer.scenes if console.live else ())}
    choose_video = m.file_button(
        "File",
        lambda event: keeping.keep_video(console, rig, event.files),
        multiple=False,
        accept="video/*",
    )
    return [
        m.row(
            m.text(
                "Stream or file", rig.picture or "", put("picture", None), placeholder="https://…"
            ),
            choose_video,
        ),
        rig.picture
        and not console.live
        and m.number("It starts after the tracks by", rig.picture_start, put("picture_start"), "s"),
        m.choice("OBS scene", scenes, rig.scene_name, put("obs_scene"))
        if scenes
        else m.text("OBS scene", rig.obs_scene or "", put("obs_scene", None), placeholder=rig.id),
    ]
