"""Excel and OpenDocument workbooks."""

from collections.abc import Sequence
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sqlfs.errors import SourceError
from sqlfs.sources.cells import ErrorCell, SourceTable, as_text
from sqlfs.sources.headers import MOST_TITLE_ROWS, expected_names, filled, fold, named_header
from sqlfs.sources.intake import Intake, UnreadableError, listing


def table(path: Path, name: str, intake: Intake) -> SourceTable:
    """The sheet that holds the documents."""
    try:
        # Opened by content, as a path would be judged by its extension.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            chosen = _choose_sheet(workbook, name, intake)
            sheet = workbook.get_sheet_by_name(chosen, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            return SourceTable(name, enumerate(map(_with_errors_shown, rows), 1))
    except CalamineError as error:
        raise UnreadableError("unreadable", f"cannot be read as a workbook ({error})") from None


def _with_errors_shown(row: Sequence[object]) -> list[object]:
    return [ErrorCell(cell.value) if isinstance(cell, CellError) else cell for cell in row]


def _choose_sheet(workbook: CalamineWorkbook, name: str, intake: Intake) -> str:
    """The sheet asked for, or remembered, or the only one that could be meant."""
    sheets = workbook.sheet_names
    by_name = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name |= {fold(sheet): sheet for sheet in sheets}
    if asked := intake.reading.sheet:
        if fold(asked) not in by_name:
            raise SourceError(
                f"{name} has no sheet {asked!r}. Give --sheet one of {listing(sheets)}."
            )
        return by_name[fold(asked)]
    if len(sheets) == 1:
        return sheets[0]
    if hint := by_name.get(fold(intake.remembered.sheet or "")):
        return hint

    tops = {
        sheet.name: top
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        if (top := _top_rows(workbook, sheet.name))
    }
    names = expected_names(intake)
    likely = [sheet for sheet, top in tops.items() if named_header(top, names) is not None]
    likely = likely or list(tops) or sheets[:1]
    if len(likely) > 1:
        raise SourceError(f"{name} has several sheets. Give --sheet one of {listing(likely)}.")
    if len(tops) > 1:
        intake.notes.append(f"{name}: read the sheet {likely[0]!r}; --sheet chooses another")
    return likely[0]


def _top_rows(workbook: CalamineWorkbook, sheet: str) -> list[list[str]]:
    rows = workbook.get_sheet_by_name(sheet, load_merged_cells=False).to_python(
        nrows=2 * MOST_TITLE_ROWS
    )
    return [texts for row in rows if filled(texts := [as_text(cell) for cell in row])]
