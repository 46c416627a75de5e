"""Rows as text for people: aligned columns, Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any, Protocol

# Control characters would drive a terminal, direction marks would reorder a line, and a lone
# surrogate cannot be encoded.
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~!]|\b_|_\b")
#: A longer cell pushes the rest of its own line aside, and does not widen every line.
WIDEST_COLUMN = 300
#: An aligned table shows no more characters of one cell.
LONGEST_CELL = 20_000


class Table(Protocol):
    @property
    def columns(self) -> Sequence[str]: ...

    @property
    def rows(self) -> Sequence[Any]:
        """All rows, or enough of the first to lay the table out by."""

    def all_rows(self) -> Iterator[Any]: ...


def printable(text: str, spare: str = "") -> str:
    """Text that a terminal shows and does not obey. Characters in `spare` pass."""
    if text.isprintable():
        return text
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


def aligned(table: Table) -> Iterator[str]:
    """The lines of a table whose columns line up, also where characters are two cells wide."""
    # Only the widths are Rich's. Its tables, and tabulate's, take several times as long to print.
    from rich.cells import cell_len

    def measured(row: Iterable[Any]) -> list[tuple[str, int]]:
        cells = map(_shortened, map(shown, row))
        return [(cell, len(cell) if cell.isascii() else cell_len(cell)) for cell in cells]

    title, *first = map(measured, [table.columns, *table.rows])
    widths = [
        max((length for _, length in cells if length <= WIDEST_COLUMN), default=WIDEST_COLUMN)
        for cells in zip(title, *first, strict=True)
    ]
    pads = [str.rjust if _is_numeric(table, i) else str.ljust for i in range(len(widths))]
    rule = [("-" * width, width) for width in widths]
    rest = map(measured, islice(table.all_rows(), len(first), None))
    for line in chain([title, rule], first, rest):
        parts = zip(pads, widths, line, strict=True)
        yield "  ".join(pad(c, width + len(c) - n) for pad, width, (c, n) in parts).rstrip()


def _shortened(cell: str) -> str:
    is_long = len(cell) > LONGEST_CELL
    return f"{cell[:WIDEST_COLUMN]}… ({len(cell):,} characters)" if is_long else cell


def escaped(value: Any) -> str:
    """A value as Markdown that renders as nothing but itself."""
    return _MARKDOWN.sub(r"\\\g<0>", shown(value))


def markdown(table: Table) -> Iterator[str]:
    def line(values: Iterable[Any]) -> str:
        return "| " + " | ".join(map(escaped, values)) + " |"

    yield line(table.columns)
    yield line("--:" if _is_numeric(table, i) else "---" for i in range(len(table.columns)))
    yield from map(line, table.all_rows())


def html(table: Table) -> Iterator[str]:
    from html import escape

    sides = ["right" if _is_numeric(table, i) else "left" for i in range(len(table.columns))]

    def line(tag: str, values: Iterable[Any]) -> str:
        cells = (
            f'<{tag} style="text-align: {side}">{escape(shown(value))}</{tag}>'
            for side, value in zip(sides, values, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    # The classes keep a notebook's MathJax, old or new, from typesetting what is between two $.
    yield '<table class="tex2jax_ignore mathjax_ignore">'
    yield f"<thead>{line('th', table.columns)}</thead>"
    yield from (line("td", row) for row in table.rows)
    yield "</table>"


def _is_numeric(table: Table, index: int) -> bool:
    return {type(row[index]) for row in table.rows} <= {int, float, Decimal, type(None)}
