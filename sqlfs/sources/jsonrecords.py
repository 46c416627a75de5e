"""JSON Lines, and JSON files that hold an array of records."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from sqlfs.sources import limits
from sqlfs.sources.cells import Row, Table, as_text
from sqlfs.sources.headers import USUAL_NAMES, fold
from sqlfs.sources.intake import Intake, UnreadableError

#: Stricter than a first bracket, which also opens a headline such as "[图] ...".
OPENING = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*("[^"\n]*"\s*[,\]]|"[^\n]*\\"|\]\s*$)')
#: Decimals stay as typed, since the classes 1.1 and 1.10 differ.
DECODER = json.JSONDecoder(parse_float=str, strict=False)
#: Joining files leaves byte-order marks inside, and cutting an array up leaves commas.
PADDING = "\ufeff, \t\r\n"

Records = Iterator[tuple[int, Any]]


def is_json(head: list[str]) -> bool:
    """Whether a file's first lines open a JSON record or array, or are mostly records."""
    return OPENING.match("".join(head[:50])) is not None or _are_records(head)


def _are_records(head: list[str]) -> bool:
    lines = [line.strip() for line in head if line.strip()]
    return 2 * sum(line.startswith('{"') for line in lines) > len(lines)


def table(name: str, head: list[str], rest: Iterator[str], intake: Intake) -> Table:
    """The records as a table, with a column for each key."""
    first, *others = [line.strip(PADDING) for line in head if line.strip()]
    opens_array = first.startswith("[") or first.endswith("[")
    is_lines = others and not opens_array and (first.endswith("}") or _are_records(head))
    lines = chain(head, rest)
    records = _line_records(name, lines, intake) if is_lines else _array_records(lines)
    columns: list[str] = []

    def rows() -> Iterator[Row]:
        keys: dict[str, None] = {}
        for number, record in records:
            if isinstance(record, str):
                record = {"text": record}
            elif not isinstance(record, dict):
                fault = UnreadableError("bad JSON", "is not a JSON object")
                intake.reject(f"{name}:{number}", None, fault)
                continue
            if not record.keys() <= keys.keys():
                keys |= dict.fromkeys(record)
                columns[:] = map(as_text, keys)
            yield number, list(map(record.get, keys))

    return Table(name, rows(), columns)


def _parse(text: str) -> Any:
    try:
        value, end = DECODER.raw_decode(text)
        if end < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
        return value
    except RecursionError:
        raise UnreadableError("bad JSON", "is JSON nested too deeply to read") from None
    except ValueError as error:
        raise UnreadableError("bad JSON", f"is not valid JSON ({error})") from None


def _line_records(name: str, lines: Iterator[str], intake: Intake) -> Records:
    for number, line in enumerate(lines, 1):
        if line := line.strip(PADDING):
            try:
                yield number, _parse(line)
            except UnreadableError as fault:
                intake.reject(f"{name}:{number}", None, fault)


def _array_records(lines: Iterator[str]) -> Records:
    """The items of an array, which may be wrapped in an object, as in `{"data": [...]}`."""
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > limits.JSON_ARRAY:
            detail = f"is a JSON array {limits.exceeded(limits.JSON_ARRAY)} (use JSON Lines)"
            raise UnreadableError("too large", detail)
    value = _parse("".join(parts).strip())
    if isinstance(value, dict):
        arrays = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        is_wrapper = len(arrays) == 1 and len(USUAL_NAMES.intersection(map(fold, value))) < 2
        value = arrays[0] if is_wrapper else [value]
    return enumerate(value, 1)
