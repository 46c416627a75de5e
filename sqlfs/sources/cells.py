"""A table of any format as numbered rows, and its cells as text."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import Any, NamedTuple

from sqlfs.sources.intake import several_labels

Row = tuple[int, Sequence[Any]]


class Table(NamedTuple):
    """Rows, each with the number that the user sees for it."""

    name: str
    rows: Iterator[Row]
    #: None for a grid, whose header, if any, is among the rows. It may grow as they are read.
    columns: list[str] | None = None
    #: Whether every cell is clean text already.
    textual: bool = False


def as_text(cell: object) -> str:
    """A cell as a spreadsheet shows it, free of NUL and of lone surrogates."""
    match cell:
        case str():
            try:
                cell.encode()
            except UnicodeEncodeError:
                cell = cell.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return cell.replace("\0", "")
        case None:
            return ""
        case bool():
            return "true" if cell else "false"
        case float():
            return "" if cell != cell else str(cell).removesuffix(".0")
        case bytes():
            return as_text(cell.decode(errors="backslashreplace"))
        case datetime() if cell.time() == time.min:
            return str(cell.date())
        case list() | tuple() | dict():
            return as_text(json.dumps(cell, ensure_ascii=False, default=str)) if cell else ""
        case _:
            return as_text(str(cell))


def as_texts(cells: Sequence[Any]) -> Sequence[str]:
    """A row as text. Most rows are clean text already, which is quicker to see all at once."""
    try:
        if b"\0" not in "".join(cells).encode():
            return cells
    except (TypeError, UnicodeEncodeError):
        pass
    return [as_text(cell) for cell in cells]


def as_label(cell: object, required: bool) -> str | None:
    """The one class in a cell, which may be a list. Several are a fault if a class is required."""
    items = cell if isinstance(cell, list | tuple) else [cell]
    labels = list(dict.fromkeys(filter(None, (as_text(item).strip() for item in items))))
    if len(labels) > 1 and required:
        raise several_labels(labels)
    return labels[0] if len(labels) == 1 else None
