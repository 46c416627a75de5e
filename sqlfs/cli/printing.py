"""Where a command's words go: data to standard output or a file, messages to standard error."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from sqlfs.cli.options import FORMATS
from sqlfs.errors import UsageError
from sqlfs.export.guards import check_output
from sqlfs.files import replacing
from sqlfs.options import check_choice
from sqlfs.output import formats, spreadsheets, tables
from sqlfs.result import Result

#: What people are shown in place of the plain rows: headings and tables, in order.
Page = Iterable[str | Result]

_ENDINGS = {f".{name}": name for name in (*FORMATS, "xlsx")} | {".md": "markdown"}
_DELIMITERS = {"csv": ",", "tsv": "\t"}


def say(*messages: str) -> None:
    clear_progress()
    for message in messages:
        print(tables.printable(message, spare="\n"), file=sys.stderr)


def show_progress(message: str) -> None:
    """Keep one line of a terminal up to date."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{message}", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    show_progress("")


class _Terminal(io.StringIO):
    """Standard output, where that would obey control characters."""

    def write(self, text: str, /) -> int:
        return sys.stdout.write(tables.printable(text, spare="\n\t"))


class Printer:
    """Prints a command's result as `--format` and `-o` ask.

    A CSV or TSV file is taken to be for a spreadsheet, unless `verbatim`. `inputs` are the files
    and folders that the command reads, the warehouse among them, with `-` for standard input.
    """

    def __init__(
        self,
        format: str | None = None,
        output: Path | None = None,
        verbatim: bool | None = False,
        inputs: Sequence[str | os.PathLike[str]] = (),
    ) -> None:
        if format:
            check_choice("format", format, FORMATS)
        if output:
            check_output(output, inputs)
        if output and output.suffix.lower() in (".parquet", ".duckdb", ".xls"):
            raise UsageError(f"-o cannot write {output.suffix}. Use .csv, .xlsx or `sqlfs export`.")
        by_ending = _ENDINGS.get(output.suffix.lower(), "table") if output else "table"
        self.format = by_ending if by_ending == "xlsx" else format or by_ending
        self._output = output
        self._verbatim = bool(verbatim)
        #: Whether the result goes to a person's screen, where the first rows of many are enough.
        self.is_glance = self.format == "table" and not output

    def spare(self, inputs: Iterable[str]) -> None:
        """Refuse to write over further files that the command turns out to read."""
        if self._output:
            check_output(self._output, inputs)

    def print(self, result: Result, page: Page | None = None, record: Any = None) -> None:
        """Print rows. People get `page` and JSON gets `record` instead, where those are given."""
        clear_progress()
        page = page or [result]
        if self._output:
            with replacing(self._output) as draft:
                self._to_file(result, page, record, draft)
        else:
            self._to_stdout(result, page, record)
        say(*result.notes)

    def _to_file(self, result: Result, page: Page, record: Any, path: Path) -> None:
        if self.format == "xlsx":
            spreadsheets.write_workbook(path, {"sqlfs": result}, result.choices)
        elif self.format in _DELIMITERS:
            rows = chain([result.columns], result.all_rows())
            spreadsheets.write_csv(path, rows, self._verbatim, _DELIMITERS[self.format])
        else:
            with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
                self._write(result, page, record, file)

    def _to_stdout(self, result: Result, page: Page, record: Any) -> None:
        self._write(result, page, record, _Terminal() if sys.stdout.isatty() else sys.stdout)
        sys.stdout.flush()

    def _write(self, result: Result, page: Page, record: Any, file: TextIO) -> None:
        match self.format:
            case "json" | "jsonl" if record is not None:
                print(formats.as_json(record), file=file)
            case "json":
                formats.write_json(result, file)
            case "jsonl":
                formats.write_jsonl(result, file)
            case "csv" | "tsv":
                rows = chain([result.columns], result.all_rows())
                formats.write_delimited(rows, file, _DELIMITERS[self.format])
            case _:
                for number, part in enumerate(page):
                    file.write("\n" * (number > 0))
                    file.writelines(f"{line}\n" for line in self._for_people(part))

    def _for_people(self, part: str | Result) -> Iterable[str]:
        if self.format == "markdown":
            return [tables.escaped(part)] if isinstance(part, str) else tables.markdown(part)
        return [tables.printable(part)] if isinstance(part, str) else tables.aligned(part)
