"""Results as files that a spreadsheet opens with their text intact, and never runs."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlfs.errors import SqlfsError
from sqlfs.output.formats import as_json
from sqlfs.output.tables import shown
from sqlfs.result import Result

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767

_FORMULA = re.compile(r"(?![+-]?\d+(\.\d+)?$)\s*[=+\-@]|[\t\r]")
_DATE_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def defused(result: Result) -> Result:
    """Rows for CSV that a spreadsheet takes as text: a would-be formula gets an apostrophe."""

    def cells(values: Iterable[Any]) -> list[Any]:
        return [f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else v for v in values]

    return Result(cells(result.columns), list(map(cells, result.rows)), result.notes)


def write_workbook(path: Path, sheets: Iterable[tuple[str, Result]]) -> None:
    """Write an xlsx file. The names of the sheets must be valid and distinct."""
    import xlsxwriter
    from rich.cells import cell_len

    with (
        path.open("wb") as file,
        xlsxwriter.Workbook(
            file, {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
        ) as workbook,
    ):
        bold = workbook.add_format({"bold": True})
        dates = {kind: workbook.add_format({"num_format": f}) for kind, f in _DATE_FORMATS.items()}
        for name, result in sheets:
            if len(result) >= MAX_ROWS or len(result.columns) > MAX_COLUMNS:
                raise SqlfsError("That is more rows or columns than a sheet holds. Write CSV.")
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, title in enumerate(result.columns):
                sample = [title, *(row[column] for row in result.rows[:100])]
                width = max(cell_len(shown(value)) for value in sample)
                sheet.set_column(column, column, min(max(width + 2, 10), 60))
                sheet.write_string(0, column, title, bold)
            for row, values in enumerate(result.rows, 1):
                for column, value in enumerate(values):
                    _write_cell(sheet, row, column, value, dates)


def _write_cell(sheet: Any, row: int, column: int, value: Any, dates: dict[Any, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float | Decimal) and not _loses_digits(value):
        sheet.write_number(row, column, value)
    elif type(value) in dates:
        sheet.write_datetime(row, column, value, dates[type(value)])
    elif value is not None:
        text = as_json(value) if isinstance(value, list | dict) else str(value)
        if len(text) > MAX_CHARACTERS:
            raise SqlfsError(
                f"Row {row + 1} has more text than a spreadsheet cell holds. Write CSV."
            )
        sheet.write_string(row, column, text)


def _loses_digits(number: object) -> bool:
    """A spreadsheet keeps 15 digits, and an order number can have more."""
    return isinstance(number, int) and abs(number) >= 10**15
