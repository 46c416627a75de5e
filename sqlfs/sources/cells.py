"""A table of any format as numbered rows, and its cells as text."""

import json
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Label

Row = tuple[int, Sequence[Any]]

#: A number further from 1 than this many digits is shown with an exponent.
MOST_DIGITS = 30


class SourceTable(NamedTuple):
    """Rows, each with the number that the user sees for it."""

    name: str
    rows: Iterator[Row]
    #: None for a grid, whose header, if any, is among the rows. It may grow as they are read.
    columns: list[str] | None = None
    #: Whether every cell is clean text already.
    textual: bool = False
    #: What stood between the cells, if the table was lines of text.
    delimiter: str | None = None


class ErrorCell(str):
    """What a spreadsheet shows in place of a failed formula's value, such as #N/A."""

    def fault(self) -> UnreadableError:
        return UnreadableError("error cell", f"has the spreadsheet error {self}")


def as_text(cell: object) -> str:
    """A cell as a spreadsheet shows it, free of NUL and of lone surrogates. NaN shows nothing."""
    match cell:
        case str():
            return _encodable(cell).replace("\0", "")
        case bool():
            return "true" if cell else "false"
        case _ if _is_missing(cell):
            return ""
        case float():
            return str(cell).removesuffix(".0")
        case Decimal() if abs(cell.adjusted()) < MOST_DIGITS:
            return format(cell, "f")
        case bytes():
            return as_text(cell.decode(errors="backslashreplace"))
        case datetime() if cell.time() == time.min:
            return str(cell.date())
        case list() | tuple() | dict():
            return as_text(json.dumps(_as_json(cell), ensure_ascii=False)) if cell else ""
        case _:
            return as_text(str(cell))


def as_texts(cells: Sequence[Any]) -> Sequence[str]:
    """A row as text. Most rows are clean text already, which is quicker to see all at once."""
    try:
        if b"\0" not in "".join(cells).encode():
            return cells
    except TypeError, UnicodeEncodeError:
        pass
    return [as_text(cell) for cell in cells]


def as_prose(cell: object) -> str:
    """The text of a document in a cell, which may be a list of its paragraphs or words."""
    return "\n".join(filter(None, _items(cell, "text")))


def as_label(cell: object, intake: Intake) -> Label:
    """The labels in a cell of any type. Where none is needed, a fault is no label."""
    try:
        items = list(_items(cell, "class"))
        if not isinstance(cell, list | tuple):
            return intake.label_in(items[0])
        if intake.layout.label_separator:
            items = [label for item in items for label in intake.split(item.strip()) or ()]
        return intake.label_of(items)
    except UnreadableError:
        if intake.labelled:
            raise
        return None


def as_kept(cell: Any) -> Any:
    """A cell in its own type, and fit to be written out again."""
    match cell:
        case str():
            return _encodable(cell)
        case list():
            return [as_kept(item) for item in cell]
        case dict():
            return {as_kept(key): as_kept(value) for key, value in cell.items()}
        case _:
            return None if _is_missing(cell) else cell


def _items(cell: object, role: str) -> Iterator[str]:
    if isinstance(cell, list | tuple):
        for item in cell:
            yield from _items(item, role)
    elif isinstance(cell, ErrorCell):
        raise cell.fault()
    elif isinstance(cell, dict) and cell:
        raise UnreadableError("nested value", f"has nested values where its {role} should be")
    else:
        yield as_text(cell)


def _as_json(cell: Any) -> Any:
    match cell:
        case list() | tuple():
            return [_as_json(item) for item in cell]
        case dict():
            return {as_text(key): _as_json(value) for key, value in cell.items()}
        case _ if _is_missing(cell):
            return None
        case Decimal():
            return float(cell)
        case _:
            return cell if isinstance(cell, str | int | float) else as_text(cell)


def _is_missing(cell: Any) -> bool:
    """None, pandas' NA, or anything that is not equal to itself, as every NaN and NaT."""
    if cell is None or cell is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return not getattr(cell, "ndim", 0) and bool(cell != cell)


def _encodable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return str(text)
