"""The people who share this device, and the profile of the one who is watching."""

from __future__ import annotations

from homestraight.recommend.history.learner import Learner
from homestraight.recommend.history.profile import Profile
from homestraight.recommend.history.records import PREFIX, Records, Settings
from homestraight.viewer.page.steps import Signal
from homestraight.viewer.page.storage import Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from homestraight.viewer.app import App

FIRST_PERSON = "1"
MAX_PEOPLE, MAX_NAME = 6, 24


class Household:
    def __init__(self, app: App) -> None:
        self._app = app
        self.storage = Storage(app.bridge, app.tv or app.site["consent"] == "always")
        self._told: set[str] = set()
        self._read_device()
        self._open(self.device.get("person", FIRST_PERSON))

    def people(self) -> list[str]:
        return sorted(set(self.device.under("name")) | {self.person})

    def name(self, person: str) -> str:
        given = self.device.get("name:" + person, "").strip()
        return given or self._app.words("viewer", number=person)

    def nations(self) -> list[str]:
        """The one that the viewer chose, else a guess from the browser's language."""
        chosen = self.profile.settings.get("nation", "") or self._app.words.guess_nation()
        return [chosen] if self._app.words.flag(chosen) else []

    def put(self, name: str, value: Any) -> None:
        self.profile.settings.put(name, value, self._app.clock.real())
        self.changed()

    def changed(self) -> None:
        self._app.listing.refresh(restart=True)
        self._app.screen.redraw()

    def tell_of_trouble(self) -> None:
        for trouble in (self.storage.trouble, self.profile.records.trouble):
            if trouble and trouble not in self._told:
                self._told.add(trouble)
                self._app.notices.show("storage", "storage_" + trouble)

    def on_second(self, _: Any) -> None:
        self.tell_of_trouble()

    def on_storage(self, message: dict[str, Any]) -> None:
        """Another tab changed something."""
        key, records = message["key"], self.profile.records
        self.storage.notice_change(key)
        if key is None or key == PREFIX + "consent":
            self._read_device()
            self._open(self.person)
        elif key.startswith(PREFIX + "device:"):
            self._read_device()
        elif key.startswith(records.prefix) and not key.endswith(":cache"):
            self.profile.reload(key[len(records.prefix) :])
            self._app.watching.check_still_logged()
            self._app.listing.refresh()

    def do_toggle(self, name: str) -> None:
        """Turn a setting on or off: a follow, a mute, a reminder, a saved event or a switch."""
        settings, (kind, _, rest) = self.profile.settings, name.partition(":")
        opposite = {"follow": "mute:", "mute": "follow:"}.get(kind)
        if opposite and settings.get(opposite + rest, False):
            self.put(opposite + rest, False)
        if name == "paused":
            self._app.watching.begin_afresh()
        self.put(name, not settings.get(name, False))

    def do_nation(self, code: str) -> None:
        self.put("nation", code)
        self._app.listing.start_afresh()
        self._app.navigation.back()

    def do_language(self, language: str) -> None:
        self.put("language", language)
        self._app.speak()

    def do_remove_view(self, view_id: str) -> None:
        self.profile.remove(view_id, self._app.clock.real())
        self._app.watching.check_still_logged()
        self.changed()

    def do_person(self, person: str) -> None:
        self._app.watching.begin_afresh()
        for each in (self.person, person):
            if not self.device.get("name:" + each, ""):
                self.device.put("name:" + each, " ", self._app.clock.real())
        self.device.put("person", person, self._app.clock.real())
        self._open(person)

    def do_add_person(self, _: str) -> None:
        free = [str(n) for n in range(1, MAX_PEOPLE + 1) if str(n) not in self.people()]
        if free:
            self.do_person(free[0])

    def rename(self, name: str) -> None:
        self.device.put("name:" + self.person, name[:MAX_NAME] or " ", self._app.clock.real())

    def do_forget(self, everyone: str) -> None:
        self._app.watching.stop_logging()
        self._app.steps.cancel("transfer")
        others = [person for person in self.people() if person != self.person]
        if everyone or not others:
            self.storage.erase_everything()
            others = [FIRST_PERSON]
        else:
            self.profile.erase()
            self._device_records.remove("set:name:" + self.person)
            self.device.put("person", others[0], self._app.clock.real())
        self._read_device()
        self._open(others[0])
        self._app.navigation.close_dialog()
        self._app.notices.show("done", "forgotten", seconds=6)

    def do_consent(self, answer: str) -> None:
        if answer == "yes":
            self._app.steps.run("consent", self._store_what_waited())
        self._app.navigation.back()

    def _store_what_waited(self) -> Iterator[None]:
        for key in self.storage.allow():
            self.storage.flush(key)
            yield
        self._app.screen.redraw()

    def _read_device(self) -> None:
        self._device_records = Records(self.storage, "device")
        self.device = Settings(self._device_records)
        for name in self._device_records.names():
            if name.startswith("set:"):
                self.device.load(name[4:])

    def _open(self, person: str) -> None:
        app = self._app
        self.person = person
        self.profile = Profile(self.storage, person)
        self.learner = Learner(self.profile, app.site["model"], app.site["recommend"])
        self.loaded = Signal()
        app.steps.cancel("list")
        app.steps.run("profile", self._load())

    def _load(self) -> Iterator[None]:
        yield from self.profile.load()
        self._app.steps.deliver(self.loaded, True)
        self._app.speak()
        self.tell_of_trouble()
        if self._app.library.events:
            self._app.listing.start_afresh()
