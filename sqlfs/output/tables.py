"""Results as text for people: aligned columns, or Markdown."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from sqlfs.result import Result

# Control characters would drive a terminal, and direction marks would reorder a line.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~!]|\b_|_\b")


def printable(text: str, spare: str = "") -> str:
    """Text that a terminal shows and does not obey. Characters in `spare` pass."""
    return _UNPRINTABLE.sub(
        lambda match: match[0] if match[0] in spare else match[0].encode("unicode_escape").decode(),
        text,
    )


def shown(value: Any) -> str:
    """A value on one line, with a fraction cut to four decimals."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or 0.001 <= abs(value) < 1e9 else f"{value:.3e}"
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value))
    return printable(str(value))


def aligned(result: Result) -> Iterator[str]:
    """The lines of a table whose columns line up, also where characters are two cells wide."""
    from rich.cells import cell_len

    columns = []
    for index, name in enumerate(result.columns):
        cells = [shown(name), *(shown(row[index]) for row in result.rows)]
        lengths = list(map(cell_len, cells))
        width = max(lengths)
        numeric = _is_numeric(result, index)
        padded = [
            " " * (width - length) + cell if numeric else cell + " " * (width - length)
            for cell, length in zip(cells, lengths, strict=True)
        ]
        columns.append([padded[0], "-" * width, *padded[1:]])
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def escaped(value: Any) -> str:
    """A value as Markdown that renders as nothing but itself."""
    return _MARKDOWN.sub(r"\\\g<0>", shown(value))


def markdown(result: Result) -> Iterator[str]:
    def line(values: Any) -> str:
        return "| " + " | ".join(map(escaped, values)) + " |"

    yield line(result.columns)
    yield line("--:" if _is_numeric(result, i) else "---" for i in range(len(result.columns)))
    yield from map(line, result.rows)


def _is_numeric(result: Result, index: int) -> bool:
    values = (row[index] for row in result.rows if row[index] is not None)
    return all(type(value) in (int, float, Decimal) for value in values)
