"""Fetching, for jobs to wait on."""

from __future__ import annotations

from homestraight.viewer.steps import Signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from homestraight.viewer.bridge import Bridge
    from homestraight.viewer.steps import Steps


class Network:
    def __init__(self, bridge: Bridge, steps: Steps) -> None:
        self._bridge, self._steps = bridge, steps
        self._requests: dict[str, Signal] = {}
        self.host_ahead_s: float | None = None  # by the date on the latest answer

    def request(self, url: str) -> Signal:
        if url not in self._requests:
            self._requests[url] = Signal()
            self._bridge("fetch", url)
        return self._requests[url]

    def lines(self, url: str) -> Generator[Any, None, Iterator[str]]:
        """The page holds the text, and hands over a line at a time. Raises OSError."""
        signal = self.request(url)
        yield signal
        self._requests.pop(url, None)
        if not signal.value["ok"]:
            raise OSError(url)
        self.host_ahead_s = signal.value.get("ahead")
        return self._lines(url)

    def text(self, url: str) -> Generator[Any, None, str]:
        lines = yield from self.lines(url)
        return "\n".join(lines)

    def drop_requests(self) -> None:
        """Forget answers that nobody has read, so that the next attempt asks again."""
        self._requests = {url: s for url, s in self._requests.items() if not s.arrived}

    def on_fetched(self, message: dict[str, Any]) -> None:
        if message["url"] in self._requests:
            self._steps.deliver(self._requests[message["url"]], message)

    def _lines(self, url: str) -> Iterator[str]:
        while (line := self._bridge("nextLine", url)) is not None:
            yield line
