"""A program that reads a workbook for `workbooks`, which can end it if it grows too large.

Calamine holds every cell of a sheet's rectangle, and a copy of a shared text for each use. So a
tiny file can ask for gigabytes, in any of the formats, in one call that nothing can interrupt.

It sends the sheets' names, and then the rows of each (sheet, most rows) that it is asked for.
"""

import pickle
import sys
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import Any

import python_calamine as calamine

CHUNK_CELLS = 20_000


def serve(path: Path) -> None:
    # Opened by content, as a path would be judged by its extension.
    with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
        plain = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
        send({each.name: (each.typ, each.visible) == plain for each in workbook.sheets_metadata})
        while True:
            name, most = pickle.load(sys.stdin.buffer)
            send_rows(workbook.get_sheet_by_name(name, load_merged_cells=False), most)


def send_rows(sheet: calamine.CalamineSheet, most: int | None) -> None:
    """In chunks, and then an empty one. An error cell goes as a tuple of its text."""
    rows: Iterator[list[Any]] = iter(sheet.to_python(most is not None, most, preserve_errors=True))
    for chunk in batched(rows, CHUNK_CELLS // (sheet.width + 1) + 1, strict=False):
        send([[(c.value,) if type(c) is calamine.CellError else c for c in row] for row in chunk])
    send([])


def send(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.flush()


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]))
    except BaseException as error:  # A panic in Rust is no Exception.
        if not isinstance(error, MemoryError):
            send(str(error))
