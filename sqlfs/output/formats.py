"""Results as text for programs, at full precision."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

from sqlfs.result import Result


def as_json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def write_json(result: Result, file: TextIO) -> None:
    file.write("[" + ",\n ".join(map(as_json, result)) + "]\n")


def write_jsonl(result: Result, file: TextIO) -> None:
    file.writelines(as_json(row) + "\n" for row in result)


def write_delimited(rows: Iterable[Sequence[Any]], file: TextIO, delimiter: str = ",") -> None:
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(
        [as_json(value) if isinstance(value, list | tuple | dict) else value for value in row]
        for row in rows
    )


def _plain(value: Any) -> Any:
    """A value that JSON can hold. It has no NaN or infinity."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | Result):
        return [_plain(item) for item in value]
    return str(value)
