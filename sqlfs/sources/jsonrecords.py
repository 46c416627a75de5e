"""JSON Lines, and JSON files that hold a table."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from sqlfs.sources import limits
from sqlfs.sources.cells import Row, SourceTable, as_text
from sqlfs.sources.headers import expected_names
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.jsonshapes import records_in

#: Stricter than a first bracket, which also opens a headline such as "[图] ...".
OPENING = re.compile(
    r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*(\[\s*)?(-?[\d.]+\s*,\s*)*("[^"\n]*"\s*[,\]]|"[^\n]*\\")'
    r"|\s*\[\s*\]\s*$"
)
#: Decimals keep their digits, since the classes 1.1 and 1.10 differ.
DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)
#: Joining files leaves byte-order marks inside, and cutting an array up leaves commas.
PADDING = "\ufeff, \t\r\n"

Records = Iterator[tuple[int, Any]]


def is_json(head: list[str]) -> bool:
    """Whether a file's first lines open a JSON record or array, or are mostly records."""
    return OPENING.match("".join(head[:50])) is not None or _are_records(head)


def _are_records(head: list[str]) -> bool:
    lines = [line.strip() for line in head if line.strip()]
    return 2 * sum(line.startswith('{"') for line in lines) > len(lines)


def table(name: str, head: list[str], rest: Iterator[str], intake: Intake) -> SourceTable:
    """The records as a table, with a column for each key. Arrays are the rows of a grid."""
    lines = chain(head, rest)
    if _is_one_a_line(head):
        records = _line_records(name, lines, intake)
    else:
        records = enumerate(records_in(_parse(_whole(lines)), expected_names(intake)), 1)
    first = list(islice(records, 1))
    is_grid = any(isinstance(record, list) for _, record in first)
    columns: list[str] = []

    def rows() -> Iterator[Row]:
        keys: dict[str, None] = {}
        for number, record in chain(first, records):
            if is_grid and isinstance(record, list):
                yield number, record
            elif not is_grid and isinstance(record, dict | str):
                record = record if isinstance(record, dict) else {"text": record}
                if not record.keys() <= keys.keys():
                    keys |= dict.fromkeys(record)
                    columns[:] = map(as_text, keys)
                yield number, list(map(record.get, keys))
            else:
                fault = UnreadableError(
                    "bad JSON", f"is not a JSON {'array' if is_grid else 'object'}"
                )
                intake.reject(f"{name}:{number}", None, fault)

    return SourceTable(name, rows(), None if is_grid else columns)


def _is_one_a_line(head: list[str]) -> bool:
    first, *others = [line.strip(PADDING) for line in head if line.strip()]
    if first.startswith("[") or first.endswith("["):
        return bool(others) and first.endswith("]") and first.count("[") == first.count("]")
    return bool(others) and (first.endswith("}") or _are_records(head))


def _parse(text: str) -> Any:
    try:
        value, end = DECODER.raw_decode(text)
        if end < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
        return value
    except RecursionError:
        raise UnreadableError("bad JSON", "is JSON nested too deeply to read") from None
    except (ValueError, ArithmeticError) as error:
        raise UnreadableError("bad JSON", f"is not valid JSON ({error})") from None


def _line_records(name: str, lines: Iterator[str], intake: Intake) -> Records:
    for number, line in enumerate(lines, 1):
        if line := line.strip(PADDING):
            try:
                yield number, _parse(line)
            except UnreadableError as fault:
                intake.reject(f"{name}:{number}", None, fault)


def _whole(lines: Iterator[str]) -> str:
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > limits.JSON_ARRAY:
            detail = f"is a JSON array {limits.exceeded(limits.JSON_ARRAY)} (use JSON Lines)"
            raise UnreadableError("too large", detail)
    return "".join(parts).strip()
