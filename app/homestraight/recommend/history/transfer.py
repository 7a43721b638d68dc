"""Taking a profile to another device: whole as a file, or in outline as a code to key in."""

from __future__ import annotations

import json

from homestraight.errors import InputError
from homestraight.recommend.history.log import Summary, parse_entry, parse_offered
from homestraight.recommend.history.records import DAMAGE, VERSION, parse_setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator, Sequence
    from typing import Any

    from homestraight.recommend.history.profile import Profile

FORMAT = "homestraight profile"
MAX_CHARACTERS = 3_000_000
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none that looks like another
WORD = 5


def export_file(profile: Profile) -> Generator[None, None, str]:
    lines = []
    for name in profile.records.names():
        record = profile.records.read(name, dict) if _is_carried(name) else None
        if record:
            lines.append(json.dumps([name, record]))
        yield
    records = ",\n".join(lines)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "records": [\n{records}\n]}}\n'


def import_file(profile: Profile, text: str) -> Iterator[None]:
    """Merge a file into the profile. All of it is checked before anything changes."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("too large")
    checked = []
    try:
        file = json.loads(text)
        if file["format"] != FORMAT or file["version"] > VERSION:
            raise ValueError
        for name, record in file["records"]:
            if _is_carried(name):
                checked.append((name, _parse(name, record)))
            yield
    except DAMAGE:
        raise InputError("not a profile, or one from a later version") from None
    for name, value in checked:
        kind, _, rest = name.partition(":")
        if kind == "set":
            profile.settings.merge(rest, value[1], value[0])
        elif kind == "summary":
            profile.summary.merge(value)
            yield from profile.summary.trim()
            profile.records.write(name, profile.summary.record())
        elif value[0]:
            profile.save(value[0], value[1])
        else:
            profile.remove(rest, value[2])
        yield


def _is_carried(name: str) -> bool:
    return name.partition(":")[0] in ("set", "summary", "view")


def _parse(name: str, record: Any) -> Any:
    kind, _, rest = name.partition(":")
    if kind == "view":
        return parse_entry(rest, record), parse_offered(record), record["at"]
    return parse_setting(record) if kind == "set" else Summary(record)


def write_code(favourites: Iterable[str]) -> str:
    """A word for each "attribute:value". A set has no files, but any remote can key these in."""
    return " ".join([_word(favourite) for favourite in favourites])


def read_code(code: str, known: Sequence[str]) -> Generator[None, None, list[str]]:
    """Those of the `known` "attribute:value" texts that the code names."""
    letters = "".join([letter for letter in code.upper() if letter in CODE_LETTERS])
    words = {letters[at : at + WORD] for at in range(0, len(letters), WORD)}
    found = []
    for favourite in known:
        if _word(favourite) in words:
            found.append(favourite)
        yield
    return found


def _word(text: str) -> str:
    hashed = 0
    for byte in text.encode():
        hashed = (hashed * 31 + byte) % 33554393  # a prime just below 32 ** WORD
    return "".join([CODE_LETTERS[(hashed >> 5 * place) & 31] for place in range(WORD)])
