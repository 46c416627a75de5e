"""The records in one JSON value: an array, or any of the shapes that pandas gives a table."""

from collections.abc import Iterable
from typing import Any

from sqlfs.sources.headers import fold, unique_names
from sqlfs.sources.intake import UnreadableError, listing


def records_in(value: Any, names: set[str]) -> Iterable[Any]:
    """The rows of a table. `names` are those that its columns are expected to have."""
    if isinstance(value, list):
        return value
    match value:
        case {"columns": list(header), "data": list(rows)} if _all(rows, list):
            columns = unique_names(list(map(str, header)), max(map(len, rows)))
            return (dict(zip(columns, row, strict=False)) for row in rows)
    parts = list(value.values())
    named = len(names.intersection(map(fold, value)))
    arrays = [part for part in parts if isinstance(part, list) and _all(part, dict)]
    if len(arrays) == 1 and named < 2:
        return arrays[0]
    if _are_row_numbers(value):
        return parts
    if _all(parts, dict):
        rows = list({row: None for part in parts for row in part})
        names_inside = names.intersection(map(fold, rows))
        if _are_row_numbers(rows) or (named and not names_inside and _all_alike(parts)):
            return ({column: value[column].get(row) for column in value} for row in rows)
        if names_inside and _all_alike(parts):
            return ({"id": key} | part for key, part in value.items())
    if _all(parts, list) and named and len(set(map(len, parts))) == 1:
        return (dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True))
    if _all(parts, list) and not named:
        detail = (
            f"holds the arrays {listing(list(value))}, and it is unclear what a document is "
            '(save one array of records, such as [{"text": ..., "label": ...}])'
        )
        raise UnreadableError("bad JSON", detail)
    return [value]


def _all(values: list[Any], kind: type) -> bool:
    return bool(values) and all(isinstance(value, kind) for value in values)


def _all_alike(objects: list[dict[str, Any]]) -> bool:
    return all(other.keys() == objects[0].keys() for other in objects)


def _are_row_numbers(keys: Iterable[str]) -> bool:
    return bool(keys) and all(key.isdecimal() for key in keys)
