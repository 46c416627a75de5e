"""The rows of a table as documents."""

from collections.abc import Iterator, Sequence
from itertools import chain

from sqlfs.sources import counts
from sqlfs.sources.cells import Row, Table, as_label, as_text, as_texts
from sqlfs.sources.columns import Columns
from sqlfs.sources.headers import count_titles, filled, find_header, unique_names
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Document, Skip

SAMPLE_ROWS = 1000


def documents(table: Table, intake: Intake) -> Iterator[Document]:
    """One document a row, or one a `doc` if the table holds ready-made counts."""
    intake.tables += 1
    head, sample = _peek(table.rows)
    if not sample:
        intake.notes.append(f"{table.name} has no rows")
        return
    header: Sequence[str] = ()
    names, numbers, rows = table.columns, list(sample), list(sample.values())
    start = 0
    if names is None:
        if (titles := find_header(table.name, rows, intake)) is not None:
            header, start = rows[titles], titles + 1
        else:
            start = titles = count_titles(rows) if intake.labelled else 0
        intake.skipped += [Skip(f"{table.name}:{n}", None, "title row") for n in numbers[:titles]]
        names = unique_names(header, _width(header, rows[start:]))
    if start == len(rows):
        intake.notes.append(f"{table.name} has a header and no rows")
        return
    body = [row for row in head if not start or row[0] > numbers[start - 1]]
    table = table._replace(rows=chain(body, table.rows))
    columns = Columns(table.name, names, rows[start:])
    if counts.is_count_table(columns, intake):
        yield from counts.documents(table, columns, intake)
    else:
        yield from _row_documents(table, columns, header, intake)


def _peek(rows: Iterator[Row]) -> tuple[list[Row], dict[int, list[str]]]:
    """The first rows as they are, and those that are not blank as text, by number."""
    head, sample = [], {}
    for number, cells in rows:
        head.append((number, cells))
        if filled(texts := [as_text(cell) for cell in cells]):
            sample[number] = texts
            if len(sample) == SAMPLE_ROWS:
                break
    return head, sample


def _width(header: Sequence[str], rows: list[list[str]]) -> int:
    """The header's width, or else the commonest: a longer row has a stray delimiter in it."""
    widths = [len(row) for row in rows]
    return len(header) or max(sorted(set(widths)), key=widths.count)


def _row_documents(
    table: Table, columns: Columns, header: Sequence[str], intake: Intake
) -> Iterator[Document]:
    text_at, label_at, key_at = columns.roles(intake)
    where = columns.conditions(intake.reading.where)
    names, used, width = columns.names, {*text_at, label_at, key_at}, 0
    first_text, joined, ordinal = text_at[0], len(text_at) > 1, intake.tables
    labelled, keep_cells, textual = intake.labelled, intake.keep_cells, table.textual
    narrowed = bool(intake.reading.classes)
    every_row = not (labelled or where or narrowed)
    blanks: list[Document] = []

    for number, cells in table.rows:
        if width != len(names):
            width = len(names)
            others = [(names[index], index) for index in range(width) if index not in used]
            if keep_cells:
                intake.columns += [name for name in names if name not in intake.columns]
        name = f"{table.name}:{number}"
        texts = cells if textual else as_texts(cells)
        try:
            if len(texts) != width:
                texts = _fit(texts, width, first_text if labelled and textual else 0)
                cells = [*cells, *[None] * width][:width]
            label = None if label_at is None else texts[label_at].strip() or None
            if not textual and label_at is not None and type(cells[label_at]) in (list, tuple):
                label = as_label(cells[label_at], labelled)
        except UnreadableError as fault:
            intake.reject(name, None, fault)
            continue

        text = "\n".join([texts[i] for i in text_at if texts[i]]) if joined else texts[first_text]
        kept = dict(zip(names, cells, strict=True)) if keep_cells else None
        if label is None and not text.strip() and not filled(texts):
            blank = Document(name, None, "", table=ordinal, cells=kept)
            if every_row and table.columns is not None:
                yield blank
            elif every_row and keep_cells:
                # In a grid, a blank row counts only if another row follows it.
                blanks.append(blank)
            continue
        if blanks:
            yield from blanks
            blanks.clear()
        if texts == header and width > 1:
            intake.skipped.append(Skip(name, None, "repeated header"))
            continue
        key = key_at is not None and texts[key_at].strip()
        name = key or name
        if where and any(texts[index].strip() not in where[index] for index in where):
            intake.skipped.append(Skip(name, label, "not matched by --where"))
        elif (label is not None and not narrowed) or intake.admits(name, label):
            meta = {column: texts[i] for column, i in others if texts[i]} if others else None
            yield Document(
                name, label, text, meta or None, None, 0 if key else ordinal, bool(key), kept
            )


def _fit(texts: Sequence[str], width: int, needed: int) -> list[str]:
    """A row padded or trimmed to the table's width, if that loses and invents nothing."""
    if filled(texts[width:]) or (len(texts) <= needed and filled(texts)):
        detail = f"has {len(texts)} of the table's {width} cells"
        if len(texts) > width:
            detail = f"has {len(texts)} cells where the table has {width} (an unquoted delimiter?)"
        raise UnreadableError("wrong number of cells", detail)
    return [*texts, *[""] * width][:width]
