"""Exporting and importing a profile, from the page."""

from __future__ import annotations

from homestraight.errors import InputError
from homestraight.recommend.history import transfer
from homestraight.recommend.models.base import values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from homestraight.viewer.app import App

CODE_WORDS = 8


class Sharing:
    def __init__(self, app: App) -> None:
        self._app = app

    def code(self) -> str:
        """The viewer's nation, their follows and their strongest favourites."""
        household, line_up = self._app.household, self._app.listing.line_up
        named = ["home:" + nation for nation in household.nations()]
        named += household.profile.settings.under("follow")
        liked = [
            (-weight, f"{taste.attribute}:{value}")
            for taste in (line_up.model.taste() if line_up else [])
            for value, weight in taste.favourites[:2]
            if taste.attribute != "round" and value not in household.nations()
        ]
        named += [name for _, name in sorted(liked) if name not in named]
        return transfer.write_code(named[:CODE_WORDS])

    def do_export(self, _: str) -> None:
        self._app.steps.run("transfer", self._export())

    def do_import(self, _: str) -> None:
        self._app.bridge("chooseFile", 4 * transfer.MAX_CHARACTERS)

    def on_file(self, message: dict[str, Any]) -> None:
        self._app.steps.run("transfer", self._import(message["text"]))

    def enter_code(self, code: str) -> None:
        self._app.steps.run("transfer", self._follow(code))

    def _export(self) -> Iterator[None]:
        text = yield from transfer.export_file(self._app.household.profile)
        self._app.bridge("download", "sport-profile.json", text)

    def _import(self, text: str) -> Iterator[None]:
        app = self._app
        try:
            yield from transfer.import_file(app.household.profile, text)
        except InputError:
            app.notices.show("done", "import_failed")
            return
        app.notices.show("done", "imported", seconds=6)
        app.speak()
        app.household.changed()

    def _follow(self, code: str) -> Iterator[None]:
        app, found = self._app, set()
        homes = ["home:" + nation for nation in app.words.all_nations()]
        found.update((yield from transfer.read_code(code, homes)))
        for event in app.library.events:
            names = [f"{attribute}:{value}" for attribute, value in values(event)]
            found.update((yield from transfer.read_code(code, names)))
        for name in sorted(found):
            if name.startswith("home:"):
                app.household.put("nation", name[5:])
            else:
                app.household.put("follow:" + name, True)
        app.notices.show("done", "imported" if found else "code_failed", seconds=6)
