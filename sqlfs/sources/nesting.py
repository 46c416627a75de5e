"""Values inside nested cells, as columns that are named by a path such as `data.text`."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlfs.sources.cells import Row, SourceTable, as_text
from sqlfs.sources.headers import fold


def with_paths(
    table: SourceTable, head: list[Row], wanted: Sequence[str]
) -> tuple[SourceTable, list[Row]]:
    """A table and its first rows, with a column for each wanted path that leads to a value."""
    known = table.columns or []
    folded = [fold(name) for name in known]
    routes = {
        path: (index, steps)
        for path in wanted
        if fold(path) not in folded
        for index, name in enumerate(folded)
        if fold(path).startswith(f"{name}.")
        if (steps := fold(path)[len(name) + 1 :].split("."))
        if any(as_text(_follow(cells[index : index + 1], ["0", *steps])) for _, cells in head)
    }
    if not routes:
        return table, head
    width = len(known)
    columns = [*known, *routes]

    def widened(row: Row) -> Row:
        number, cells = row
        # Records further on may bring new keys, whose columns go after those of the paths.
        columns[width + len(routes) :] = known[width:]
        first = [*cells, *[None] * width][:width]
        found = [_follow(first[index], steps) for index, steps in routes.values()]
        return number, [*first, *found, *cells[width:]]

    return table._replace(rows=map(widened, table.rows), columns=columns), list(map(widened, head))


def paths_inside(names: Sequence[str], head: list[Row]) -> dict[int, list[str]]:
    """For each column that holds objects, the paths to the values in them."""
    found: dict[int, dict[str, None]] = {}
    for _, cells in head:
        for index, (name, cell) in enumerate(zip(names, cells, strict=False)):
            if _has_object(cell):
                found.setdefault(index, {}).update(dict.fromkeys(_leaves(name, cell)))
    return {index: list(paths) for index, paths in found.items()}


def _follow(value: Any, steps: list[str]) -> Any:
    """What a path leads to. In a list, a number takes one item and a name looks in all."""
    if not steps:
        return value
    step, *rest = steps
    if isinstance(value, dict):
        return next((_follow(v, rest) for k, v in value.items() if fold(str(k)) == step), None)
    if not isinstance(value, list | tuple):
        return None
    if step.isdecimal():
        return _follow(value[int(step)], rest) if int(step) < len(value) else None
    return [found for item in value if (found := _follow(item, steps)) is not None]


def _has_object(cell: object) -> bool:
    if isinstance(cell, list | tuple):
        return any(map(_has_object, cell))
    return isinstance(cell, dict) and bool(cell)


def _leaves(path: str, value: Any) -> Iterator[str]:
    if not _has_object(value):
        if as_text(value):
            yield path
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{as_text(key)}", inner)
    else:
        yield from _leaves(f"{path}.0", value[0])
