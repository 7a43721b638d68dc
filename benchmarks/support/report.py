"""How every benchmark ends: a table for people, and last one line of JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.table import Table


def show(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*columns, title=title)
    for row in rows:
        table.add_row(*map(str, row))
    Console().print(table)


def finish(figures: Mapping[str, object]) -> None:
    print(json.dumps(figures))
