"""Rows as text for programs, at full precision."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

_quoted = json.JSONEncoder(ensure_ascii=False).encode


def as_json(value: Any) -> str:
    """A value as JSON. `json.dumps` can write a Decimal only by rounding it, or as a string."""
    match value:
        case str():
            return _quoted(value)
        case None:
            return "null"
        case int():
            return str(value).lower()
        case float() | Decimal():
            is_finite = math.isfinite(value) if isinstance(value, float) else value.is_finite()
            return str(value) if is_finite else "null"
        case dict():
            members = [f"{_quoted(str(key))}: {as_json(item)}" for key, item in value.items()]
            return "{" + ", ".join(members) + "}"
        case Iterable() if not isinstance(value, bytes):
            return "[" + ", ".join(map(as_json, value)) + "]"
        case _:
            return _quoted(str(value))


def as_cell(value: Any) -> Any:
    """A value for one cell, where lists and structs stand as JSON."""
    return as_json(value) if isinstance(value, (list, tuple, dict)) else value


def write_json(records: Iterable[Any], file: TextIO) -> None:
    file.write("[")
    file.writelines(",\n " * (number > 0) + as_json(each) for number, each in enumerate(records))
    file.write("]\n")


def write_jsonl(records: Iterable[Any], file: TextIO) -> None:
    file.writelines(as_json(record) + "\n" for record in records)


def write_delimited(rows: Iterable[Sequence[Any]], file: TextIO, delimiter: str = ",") -> None:
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(as_cell, row) for row in rows)
