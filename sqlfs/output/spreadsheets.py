"""Rows as files that a spreadsheet opens with their text intact, and never runs."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlfs.errors import SqlfsError
from sqlfs.files import scratch_folder
from sqlfs.output.formats import as_cell, write_delimited
from sqlfs.output.tables import Table, shown

MAX_ROWS, MAX_COLUMNS, MAX_DIGITS = 1_048_576, 16_384, 15

# East Asian editions of Excel take the full-width signs too. A signed number is no formula.
FORMULA = re.compile(r"(?![+-]\d*\.?\d+([eE][+-]?\d+)?$)[\s\0]*[=+\-@＝＋－＠]|[\t\r]")
_TOO_LARGE = "That is more rows or columns than a sheet holds. Write CSV."
_DATE_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def write_csv(
    path: Path, rows: Iterable[Sequence[Any]], verbatim: bool, delimiter: str = ","
) -> None:
    """Write a file with no live formula and a byte-order mark, or neither if `verbatim`."""
    # Without the mark, Excel garbles Chinese.
    encoding = "utf-8" if verbatim else "utf-8-sig"
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        write_delimited(rows if verbatim else map(_defused, rows), file, delimiter)


def _defused(row: Sequence[Any]) -> list[Any]:
    return [f"'{v}" if isinstance(v, str) and FORMULA.match(v) else v for v in row]


def write_workbook(
    path: Path, sheets: Mapping[str, Table], choices: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Write an xlsx file. The names of the sheets must be valid, and distinct in any case.

    With `choices`, a sheet is a form: those columns get a drop-down, and long texts are wrapped.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if any(len(t.rows) >= MAX_ROWS or len(t.columns) > MAX_COLUMNS for t in sheets.values()):
        raise SqlfsError(_TOO_LARGE)
    options = {
        # This mode keeps a file open for every sheet.
        "constant_memory": len(sheets) == 1,
        "nan_inf_to_errors": True,
        "remove_timezone": True,
        "use_zip64": True,
    }
    # After a failed write XlsxWriter leaves its zip open, to fail again when it is collected.
    packed = io.BytesIO()
    with scratch_folder() as scratch:
        try:
            with Workbook(packed, options | {"tmpdir": scratch}) as workbook:
                for name, table in sheets.items():
                    _write_sheet(workbook, name, table, choices or {})
        except (FileCreateError, OSError) as error:
            raise SqlfsError(
                f"The workbook cannot be put together in {scratch.parent} ({error}). "
                "Make room there, or set TMPDIR to another folder."
            ) from None
    path.write_bytes(packed.getbuffer())


def _write_sheet(
    workbook: Any, name: str, table: Table, choices: Mapping[str, Sequence[str]]
) -> None:
    from rich.cells import cell_len

    bold = workbook.add_format({"bold": True})
    dates = {kind: workbook.add_format({"num_format": f}) for kind, f in _DATE_FORMATS.items()}
    sheet = workbook.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for column, title in enumerate(table.columns):
        sample = [title, *(row[column] for row in table.rows[:100])]
        width = max(cell_len(shown(value)) for value in sample)
        style = None
        if choices:
            # As text, or a class that is typed as 01 would become 1.
            own = {"num_format": "@", "bg_color": "#fff8dc"} if title in choices else {}
            style = workbook.add_format({"text_wrap": True, "valign": "top"} | own)
        sheet.set_column(column, column, min(max(width + 2, 10), 100 if choices else 60), style)
        if title in choices:
            _offer(workbook, sheet, (1, column, max(len(table.rows), 1), column), choices[title])
        _write_text(sheet, 0, column, title, bold)
    for row, values in enumerate(table.all_rows(), 1):
        if row == MAX_ROWS:
            raise SqlfsError(_TOO_LARGE)
        for column, value in enumerate(values):
            if isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif _fits_a_number_cell(value):
                sheet.write_number(row, column, value)
            elif type(value) in dates:
                sheet.write_datetime(row, column, value, dates[type(value)])
            elif value is not None:
                _write_text(sheet, row, column, str(as_cell(value)))


def _offer(workbook: Any, sheet: Any, cells: tuple[int, ...], values: Sequence[str]) -> None:
    """A list inside the rule could have 255 characters and no comma, so it gets a hidden sheet."""
    hidden = workbook.add_worksheet()
    hidden.hide()
    for row, value in enumerate(values):
        _write_text(hidden, row, 0, value)
    source = f"={hidden.name}!$A$1:$A${len(values)}"
    sheet.data_validation(*cells, {"validate": "list", "source": source, "error_type": "warning"})


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    text = text.encode(errors="replace").decode()
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and copy it into the file unescaped.
        was_cut = sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        was_cut = sheet.write_string(row, column, text, *style)
    if was_cut:
        raise SqlfsError(f"Row {row + 1} has more text than a spreadsheet cell holds. Write CSV.")


def _fits_a_number_cell(value: object) -> bool:
    """An order number or an exact amount can have more digits than a spreadsheet keeps."""
    if isinstance(value, Decimal):
        return value == Decimal(f"{float(value):.{MAX_DIGITS}g}")
    return isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**MAX_DIGITS)
