"""CSV, TSV and their kin, and plain text of one document a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from sqlfs.errors import SourceError
from sqlfs.sources import limits
from sqlfs.sources.cells import Row, SourceTable
from sqlfs.sources.headers import expected_names, filled, named_header
from sqlfs.sources.intake import Intake, UnreadableError

DELIMITERS = ("\t", ",", ";", "|")
#: What people put between cells so that no text will ever hold it, such as _!_ or ###.
HOME_MADE = re.compile(r"[_!|#@$%^&*~:=+]{2,}")
#: A delimiter gives at least this share of the rows one width.
EVEN = 0.9
SPELLED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " "}
#: Never in decoded text, so it splits nothing.
NO_DELIMITER = "\0"


def table(name: str, head: list[str], rest: Iterator[str], intake: Intake) -> SourceTable:
    """The table whose first lines are `head`."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT))
    delimiter = intake.reading.delimiter
    if head and head[0].startswith("sep=") and len(declared := head[0].rstrip("\r\n")) == 5:
        # Excel's own way to state the delimiter. It does not show the line as a row.
        delimiter, head = delimiter or declared[4], head[1:]
    delimiter = SPELLED.get(delimiter, delimiter) if delimiter else _sniff(name, head, intake)
    if set(delimiter) & set('"\r\n'):
        raise SourceError(f"Cannot split on {delimiter!r}. Give --delimiter no quote or line end.")
    lines = chain(head, rest)

    def rows() -> Iterator[Row]:
        for number, cells in enumerate(_records(lines, delimiter), 1):
            if cells is None:
                fault = UnreadableError("bad quoting", "has a quote that is not closed properly")
                intake.reject(f"{name}:{number}", None, fault)
            else:
                yield number, cells

    if delimiter == NO_DELIMITER and not _is_named_as_table(name):
        plain = ([line.rstrip("\r\n")] for line in lines)
        return SourceTable(name, enumerate(plain, 1), textual=True)
    return SourceTable(name, rows(), textual=True, delimiter=delimiter)


def _is_named_as_table(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def _sniff(name: str, head: list[str], intake: Intake) -> str:
    """The delimiter that reveals a header, or else that gives the most rows one width."""
    names = expected_names(intake)
    scores = _scores(head, [*DELIMITERS, _remembered_delimiter(intake)], names)
    if max(scores.values(), default=()) <= (False, EVEN):
        scores |= _scores(head, _home_made(head), names)
    if not scores:
        return NO_DELIMITER
    best = max(scores, key=scores.__getitem__)
    has_header, evenness = scores[best]
    reading = intake.reading
    if has_header or intake.labelled:
        return best
    # Text to classify may be one sentence a line, and sentences have commas in them.
    if named_header([[line] for line in head if line.strip()], names) is not None:
        return NO_DELIMITER
    sure = [mark for mark in ("\t", _remembered_delimiter(intake)) if _is_rare(mark)]
    is_even = evenness > EVEN and (best in sure or _is_named_as_table(name))
    return best if is_even or reading.text_columns or reading.class_column else NO_DELIMITER


def _scores(head: list[str], marks: list[str], names: set[str]) -> dict[str, tuple[bool, float]]:
    """For each mark that splits rows: whether it reveals a header, and the share of one width."""
    scores = {}
    for mark in filter(None, marks):
        rows = [row for row in _records(iter(head), mark) if row and filled(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        index = named_header(rows, names)
        if index is not None and len(rows[index]) > 1:
            scores[mark] = True, widths[len(rows[index])] / len(rows)
        elif widths:
            scores[mark] = False, max(widths.values()) / len(rows)
    return scores


def _home_made(head: list[str]) -> list[str]:
    """The first run of signs, if every line has it as often."""
    lines = [line for line in head if line.strip()]
    found = HOME_MADE.search(lines[0]) if len(lines) > 1 else None
    return [found[0]] if found and len({line.count(found[0]) for line in lines}) == 1 else []


def _is_rare(delimiter: str) -> bool:
    """Prose has commas, but few tabs."""
    return delimiter in ("\t", NO_DELIMITER) or len(delimiter) > 1


def _remembered_delimiter(intake: Intake) -> str:
    delimiter = intake.remembered.delimiter or ""
    return SPELLED.get(delimiter, delimiter)


def _records(lines: Iterator[str], delimiter: str) -> Iterator[list[str] | None]:
    """The cells of each record, or None for one whose quoting is broken.

    A quote that turns out not to enclose a cell is an ordinary character, and the lines read in
    search of its partner are put back. So a stray quote never merges rows.
    """
    # The csv module splits at one character only, so a longer delimiter has a stand-in.
    mark = delimiter if len(delimiter) == 1 else NO_DELIMITER
    put_back: list[str] = []
    taken: list[str] = []

    def take() -> str:
        line = put_back.pop() if put_back else next(lines, "")
        if not line:
            raise csv.Error("unexpected end of data")
        taken.append(line)
        return line.replace(delimiter, mark)

    tight, padded = (
        csv.reader(iter(take, None), delimiter=mark, skipinitialspace=skip, strict=True)
        for skip in (False, True)
    )
    padded_quote = f'{delimiter} "'
    while line := put_back.pop() if put_back else next(lines, ""):
        if '"' not in line:
            yield line.rstrip("\r\n").split(delimiter)
            continue
        put_back.append(line)
        taken.clear()
        try:
            cells = next(padded if padded_quote in line else tight)
        except csv.Error:
            cells = None
        if cells and not (len(taken) > 1 and _are_whole_rows(taken, len(cells), delimiter)):
            yield cells if mark == delimiter else [c.replace(mark, delimiter) for c in cells]
            continue
        put_back += taken[:0:-1]
        is_sure = len(taken) == 1 or _is_rare(delimiter)
        yield line.rstrip("\r\n").split(delimiter) if is_sure else None


def _are_whole_rows(lines: list[str], width: int, delimiter: str) -> bool:
    """Whether the lines of a seemingly quoted cell are rows."""
    counts = {line.count(delimiter) for line in lines}
    return _is_rare(delimiter) and width > 1 and counts == {width - 1}
