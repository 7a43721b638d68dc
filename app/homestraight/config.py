"""`homestraight.toml`. Each part of the product declares its own table as a typed struct."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from homestraight.errors import InputError

FILE_NAME = "homestraight.toml"
TABLES = ("site", "feeds", "recommend", "player", "editorial", "tv", "director", "hub")
MAX_BYTES = 10_000_000

T = TypeVar("T")


class Table(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """A table of settings. A misspelt key is an error, never a silent default."""


@dataclass(frozen=True)
class Config:
    path: Path = Path(FILE_NAME)
    tables: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path | None = None) -> Config:
        """The named file; else the one in the working directory; else every default."""
        if path is None and not Path(FILE_NAME).exists():
            return cls()
        path = path or Path(FILE_NAME)
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB")
        try:
            tables = tomllib.loads(path.read_text("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not TOML in UTF-8: {error}") from error
        for name in tables:
            if name not in TABLES:
                raise InputError(f"{path}: `{name}` is not one of the tables {', '.join(TABLES)}")
        return cls(path, tables)

    @property
    def folder(self) -> Path:
        """What the file's relative paths start from."""
        return self.path.parent

    def table(self, name: str, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.tables.get(name, {}), kind)
        except msgspec.ValidationError as error:
            raise InputError(f"{self.path}: [{name}]: {error}") from error
