"""Excel and OpenDocument workbooks."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

import psutil

from sqlfs.errors import SourceError
from sqlfs.sources import limits
from sqlfs.sources.cells import ErrorCell, SourceTable, as_text
from sqlfs.sources.headers import MOST_TITLE_ROWS, expected_names, filled, fold, named_header
from sqlfs.sources.intake import Intake, UnreadableError, listing


@contextmanager
def table(path: Path, name: str, intake: Intake) -> Iterator[SourceTable]:
    """The sheet that holds the documents."""
    cap = limits.WORKBOOK + limits.WORKBOOK_GROWTH * path.stat().st_size
    command = [sys.executable, "-P", "-m", "sqlfs.sources.sheet_server", str(path)]
    paths = os.pathsep.join(filter(None, sys.path))
    # Out of memory, Rust can hang in writing a backtrace.
    environment = os.environ | {"PYTHONPATH": paths, "RUST_BACKTRACE": "0"}
    pipes: dict[str, Any] = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, **pipes) as server:
        Thread(target=_watch, args=[psutil.Process(server.pid), cap], daemon=True).start()
        try:
            workbook = _Workbook(server, cap)
            rows = workbook.rows(_choose_sheet(workbook, name, intake))
            yield SourceTable(name, enumerate(rows, 1))
        finally:
            server.kill()


def _watch(server: psutil.Process, cap: int) -> None:
    with suppress(psutil.Error):
        while server.is_running() and server.memory_info().rss < cap:
            time.sleep(0.01)
        server.kill()


class _Workbook:
    """What a `sheet_server` has open."""

    def __init__(self, server: Any, cap: int) -> None:
        self._server, self._cap = server, cap
        #: For each name, whether that is a worksheet which shows.
        self.sheets: dict[str, bool] = self._receive("it")

    def rows(self, sheet: str, most: int | None = None) -> Iterator[list[object]]:
        """All rows from the sheet's corner, or the first few from where its cells start."""
        pickle.dump((sheet, most), self._server.stdin)
        self._server.stdin.flush()
        while chunk := self._receive(f"the sheet {sheet!r}"):
            for row in chunk:
                yield [ErrorCell(*cell) if type(cell) is tuple else cell for cell in row]

    def _receive(self, part: str) -> Any:
        try:
            message = pickle.load(self._server.stdout)
        except EOFError, pickle.UnpicklingError:
            raise UnreadableError(
                "too large",
                f"needs memory {limits.exceeded(self._cap)} for a file of its size, as when "
                f"{part} has a stray cell far from the table, or one long text in many cells. "
                "Copy the table to a new workbook, or save it as CSV",
            ) from None
        if isinstance(message, str):
            raise UnreadableError("unreadable", f"cannot be read as a workbook ({message})")
        return message


def _choose_sheet(workbook: _Workbook, name: str, intake: Intake) -> str:
    """The sheet asked for, or remembered, or the only one that could be meant."""
    sheets = list(workbook.sheets)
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
        sheet: top
        for sheet, shows in workbook.sheets.items()
        if shows and (top := _top_rows(workbook, sheet))
    }
    names = expected_names(intake)
    likely = [sheet for sheet, top in tops.items() if named_header(top, names) is not None]
    likely = likely or list(tops) or sheets[:1]
    if len(likely) > 1:
        raise SourceError(f"{name} has several sheets. Give --sheet one of {listing(likely)}.")
    if len(tops) > 1:
        intake.notes.append(f"{name}: read the sheet {likely[0]!r}; --sheet chooses another")
    return likely[0]


def _top_rows(workbook: _Workbook, sheet: str) -> list[list[str]]:
    rows = workbook.rows(sheet, 2 * MOST_TITLE_ROWS)
    return [texts for row in rows if filled(texts := [as_text(cell) for cell in row])]
