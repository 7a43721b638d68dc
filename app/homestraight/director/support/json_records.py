"""Reads versioned JSON documents into frozen dataclasses, by their type hints.

msgspec does this elsewhere, but it is compiled and the page's runtime does not carry it.
"""

from __future__ import annotations

import json
import math
from dataclasses import MISSING, asdict, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from homestraight.errors import InputError

T = TypeVar("T")

_NOUNS = {str: "text", bool: "true or false", int: "a whole number", dict: "an object"}
_hints = cache(get_type_hints)


def parse(text: str | bytes, name: str, kind: type[T], newest: int) -> T:
    """The record in a document whose `format` is `newest` or earlier."""
    try:
        data = json.loads(text)
        if not isinstance(data, dict) or type(data.get("format")) is not int:
            raise InputError('it has no "format" number')
        if data.pop("format") > newest:
            raise InputError("it was saved by a later version of Homestraight")
        record: T = _convert(data, kind, "")
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{name}: not JSON: {error}") from error
    return record


def dump(record: Any, version: int) -> str:
    return json.dumps({"format": version, **asdict(record)}, ensure_ascii=False, indent=1)


def _convert(value: Any, kind: Any, path: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (required,) = set(parts) - {NoneType}
        return None if value is None else _convert(value, required, path)
    if origin is Literal:
        _expect(value in parts, path, "one of " + ", ".join(parts))
        return value
    if origin is tuple:
        _expect(isinstance(value, list), path, "a list")
        if parts[-1] is Ellipsis:
            parts = parts[:1] * len(value)
        _expect(len(value) == len(parts), path, f"a list of {len(parts)}")
        return tuple(_convert(v, parts[i], f"{path}[{i}]") for i, v in enumerate(value))
    if is_dataclass(kind):
        return _record(value, kind, path)
    if kind is float:
        _expect(type(value) in (int, float) and math.isfinite(value), path, "a finite number")
        return float(value)
    _expect(type(value) is (origin or kind), path, _NOUNS[origin or kind])
    return value


def _record(value: Any, kind: Any, path: str) -> Any:
    _expect(isinstance(value, dict), path, "an object")
    hints, prefix = _hints(kind), path + "." if path else ""
    for key in value.keys() - hints.keys():
        raise InputError(f"`{prefix}{key}` is not one of the fields {', '.join(hints)}")
    for field in fields(kind):
        if field.name not in value and field.default is field.default_factory is MISSING:
            raise InputError(f"`{prefix}{field.name}` is missing")
    return kind(**{key: _convert(item, hints[key], prefix + key) for key, item in value.items()})


def _expect(holds: bool, path: str, noun: str) -> None:
    if not holds:
        raise InputError(f"`{path}` must be {noun}")
