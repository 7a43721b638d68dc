"""localStorage behind a consent gate, with memory standing in whenever it cannot be used."""

from __future__ import annotations

from homestraight.recommend.history.records import PREFIX
from homestraight.viewer.page.bridge import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from homestraight.viewer.page.bridge import Bridge

CONSENT = PREFIX + "consent"


class Storage:
    """`trouble` is "", "denied" or "full". What could not be stored is kept until the page closes."""

    def __init__(self, bridge: Bridge, must_ask: bool) -> None:
        self._bridge = bridge
        self._unsaved: dict[str, str] = {}
        self.must_ask = must_ask
        self.trouble = ""
        self.allowed = True
        if must_ask:
            self.allowed = self.get(CONSENT) is not None

    def allow(self) -> list[str]:
        """Open the gate. Returns the keys that have been waiting, for `flush`."""
        self.allowed = True
        self.set(CONSENT, '{"v":1}')
        return sorted(self._unsaved)

    def flush(self, key: str) -> None:
        if key in self._unsaved:
            self.set(key, self._unsaved[key])

    def erase_everything(self) -> None:
        """All that is ours, and nothing else on the origin."""
        self.allowed = True
        for key in self.names():
            self.remove(key)
        self.allowed = not self.must_ask

    def notice_change(self, key: str | None) -> None:
        """Another tab wrote `key`, or cleared everything."""
        if self.must_ask and key in (None, CONSENT):
            self.allowed = True
            self.allowed = self.get(CONSENT) is not None

    def names(self) -> list[str]:
        stored = self._ask("storedKeys") or []
        return list({key for key in stored if key.startswith(PREFIX)} | set(self._unsaved))

    def get(self, key: str) -> str | None:
        return self._unsaved[key] if key in self._unsaved else self._ask("read", key)

    def set(self, key: str, text: str) -> bool:
        """False if the store is full: the caller must not then delete what the text replaces."""
        if self.allowed and self.trouble != "denied":
            try:
                self._bridge("write", key, text)
                self._unsaved.pop(key, None)
                return True
            except Refused as refusal:
                self.trouble = "denied" if "Security" in str(refusal) else "full"
        self._unsaved[key] = text
        return not self.allowed or self.trouble == "denied"

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        self._ask("erase", key)

    def _ask(self, service: str, *arguments: str) -> Any:
        try:
            return self._bridge(service, *arguments) if self.allowed else None
        except Refused:
            self.trouble = "denied"
            return None
