"""The rows of a table as documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched, chain
from typing import Any

from sqlfs.sources import counts, nesting
from sqlfs.sources.cells import ErrorCell, Row, SourceTable, as_kept, as_prose, as_text, as_texts
from sqlfs.sources.class_columns import row_labels
from sqlfs.sources.columns import Columns, Roles
from sqlfs.sources.headers import count_titles, filled, find_header, unique_names, wanted_columns
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Document, Skip, spelt_out

SAMPLE_ROWS = 1000
#: Where one of these is in a text, the writer quotes it. Other delimiters are seldom guarded.
QUOTED_DELIMITERS = (None, ",", ";")
#: Cells that their text does not stand for.
NOT_PLAIN = {list, tuple, dict, ErrorCell}


def documents(table: SourceTable, intake: Intake) -> Iterator[Document]:
    """One document a row, or one a `doc` if the table holds ready-made counts."""
    intake.tables += 1
    table, head = nesting.with_paths(table, _peek(table.rows), wanted_columns(intake))
    sample = {number: texts for number, cells in head if filled(texts := list(as_texts(cells)))}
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
        for number in numbers[:titles]:
            intake.skipped.append(Skip(f"{table.name}:{number}", None, "title row"))
        names = unique_names(header, len(header) or _width(rows[start:], table.delimiter))
    if start == len(rows):
        intake.notes.append(f"{table.name} has a header and no rows")
        return
    body = [row for row in head if not start or row[0] > numbers[start - 1]]
    table = table._replace(rows=chain(body, table.rows))
    rows = rows[start:]
    if _may_split_texts(table, names):
        rows = [[row[0], row[-1]] if filled(row[2:]) and row[-1] else row for row in rows]
    paths = {} if table.textual else nesting.paths_inside(names, body)
    columns = Columns(table.name, names, rows, paths)
    if counts.is_count_table(columns, intake):
        yield from counts.documents(table, columns, intake)
    else:
        yield from _row_documents(table, columns, header, intake)


def _peek(rows: Iterator[Row]) -> list[Row]:
    """The first rows, up to a full sample of those that are not blank."""
    head, found = [], 0
    for row in rows:
        head.append(row)
        found += filled(as_texts(row[1])) > 0
        if found == SAMPLE_ROWS:
            break
    return head


def _width(rows: list[list[str]], delimiter: str | None) -> int:
    """The commonest width: a longer row has a stray delimiter in it."""
    widths = [len(row) for row in rows]
    commonest = max(sorted(set(widths)), key=widths.count)
    # Spaces that give no even width stand between the words of a text.
    return 2 if delimiter == " " and widths.count(commonest) < 0.9 * len(widths) else commonest


def _may_split_texts(table: SourceTable, names: list[str]) -> bool:
    return len(names) == 2 and table.delimiter not in QUOTED_DELIMITERS


def _rejoined(rows: Iterator[Row], label_at: int, delimiter: str) -> Iterator[Row]:
    """Rows of two columns, each text in one piece again if it is clear which cell is the class."""
    edge, inner = (0, 1) if label_at == 0 else (-1, -2)
    classes: set[str] = set()
    for batch in batched(rows, SAMPLE_ROWS, strict=False):
        classes.update(cells[edge].strip() for _, cells in batch if len(cells) == 2)
        if delimiter == " ":
            # Hardly a text is one word, so a class has to show itself by repeating.
            edges = Counter(cells[edge] for _, cells in batch)
            classes.update(label for label, count in edges.items() if count > 1)
        classes.discard("")
        for number, cells in batch:
            is_split = len(cells) > 2 and filled(cells[2:])
            if is_split and cells[edge].strip() in classes and cells[inner].strip() not in classes:
                text = delimiter.join(cells[1:] if label_at == 0 else cells[:-1])
                cells = [cells[0], text] if label_at == 0 else [text, cells[-1]]
            yield number, cells


def _row_documents(
    table: SourceTable, columns: Columns, header: Sequence[str], intake: Intake
) -> Iterator[Document]:
    text_at, labels_at, key_at = roles = columns.roles(intake)
    rows = table.rows
    if len(labels_at) == 1 and _may_split_texts(table, columns.names):
        rows = _rejoined(rows, labels_at[0], table.delimiter or "")
    if len(labels_at) == 1 and intake.tables == 1:
        intake.class_name = columns.names[labels_at[0]]
    label_in = row_labels({i: columns.names[i] for i in labels_at}, columns.values, intake)
    where = columns.conditions(intake.reading.where)
    names, used, width = columns.names, {*text_at, *labels_at, key_at}, 0
    first_text, joined, ordinal = text_at[0], len(text_at) > 1, intake.tables
    labelled, keep_cells, textual = intake.labelled, intake.keep_cells, table.textual
    narrowed = bool(intake.reading.classes)
    every_row = not (labelled or where or narrowed)
    blanks: list[Document] = []

    for number, cells in rows:
        if width != len(names):
            width = len(names)
            others = [(names[index], index) for index in range(width) if index not in used]
            if keep_cells:
                intake.columns += [name for name in names if name not in intake.columns]
        name = f"{table.name}:{number}"
        texts = cells if textual else as_texts(cells)
        if texts == header and width > 1:
            intake.skipped.append(Skip(name, None, "repeated header"))
            continue
        try:
            if len(texts) != width:
                texts = _fit(texts, width, first_text if labelled and textual else 0)
                cells = [*cells, *[None] * width][:width]
            text = (
                "\n".join([texts[i] for i in text_at if texts[i]]) if joined else texts[first_text]
            )
            if not textual and not NOT_PLAIN.isdisjoint(map(type, cells)):
                text, label = (
                    _unpacked(cells, roles),
                    label_in([as_text(c) if type(c) is str else c for c in cells]),
                )
            else:
                label = label_in(texts)
        except UnreadableError as fault:
            intake.reject(name, None, fault)
            continue

        kept = None
        if keep_cells:
            kept = dict(zip(names, cells if textual else map(as_kept, cells), strict=True))
        if not label and not text.strip() and not filled(texts):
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
        key = key_at is not None and texts[key_at].strip()
        name = key or name
        if where and any(texts[index].strip() not in where[index] for index in where):
            intake.skipped.append(Skip(name, spelt_out(label), "not matched by --where"))
            continue
        meta = {column: texts[i] for column, i in others if texts[i]} if others else None
        document = Document(
            name, label, text, meta or None, None, 0 if key else ordinal, bool(key), kept
        )
        if label is None or narrowed:
            yield from intake.admitted(document)
        else:
            yield document


def _unpacked(cells: Sequence[Any], roles: Roles) -> str:
    """The text of a row with lists, objects or errors among its cells."""
    if roles.key is not None and isinstance(key := cells[roles.key], ErrorCell):
        raise key.fault()
    return as_prose([cells[index] for index in roles.text])


def _fit(texts: Sequence[str], width: int, needed: int) -> list[str]:
    """A row padded or trimmed to the table's width, if that loses and invents nothing."""
    if filled(texts[width:]) or (len(texts) <= needed and filled(texts)):
        detail = f"has {len(texts)} of the table's {width} cells"
        if len(texts) > width:
            detail = f"has {len(texts)} cells where the table has {width} (an unquoted delimiter?)"
        raise UnreadableError("wrong number of cells", detail)
    return [*texts, *[""] * width][:width]
