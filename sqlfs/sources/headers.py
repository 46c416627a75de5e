"""The usual column names, and where a grid's header is, if it has one."""

import re
from collections.abc import Iterable, Sequence
from statistics import median
from unicodedata import normalize

from sqlfs.sources.intake import Intake
from sqlfs.text.labels import class_key

#: In ranks: a name counts only when none of an earlier rank is there.
TEXT_NAMES = (
    {"text", "content", "review", "sentence", "body", "内容", "正文", "文本", "內容"},
    {"comment", "message", "document", "tweet", "评论", "评论内容", "评价", "句子"},
    {"title", "headline", "标题", "標題"},
)
CLASS_NAMES = (
    {"label", "class", "category", "类别", "标签", "分类", "類別", "標籤"},
    {"labels", "sentiment", "target", "topic", "cat", "情感", "类型"},
    {"tags", "classes", "categories"},
)
USUAL_NAMES = set().union(*TEXT_NAMES, *CLASS_NAMES)
MOST_TITLE_ROWS = 20

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_NAME = re.compile(r"[\w.#-]{0,30}( [\w.#-]{1,15})?")

TextRows = Sequence[Sequence[str]]


def fold(name: str) -> str:
    """A column name without regard to case, width or padding."""
    return normalize("NFKC", name).strip().casefold()


def wanted_columns(intake: Intake) -> list[str]:
    """The columns that the options name, now or when the warehouse was loaded."""
    names = [column for column, _ in intake.reading.where]
    for layout in intake.reading, intake.remembered:
        names += [*layout.text_columns, *layout.class_column, layout.id_column or ""]
    return [name for name in names if name and not name.isdecimal()]


def expected_names(intake: Intake) -> set[str]:
    """The folded names that would give a header away."""
    return USUAL_NAMES | set(map(fold, wanted_columns(intake)))


def filled(row: Sequence[str]) -> int:
    """How many cells of a row hold something."""
    return sum(1 for cell in row if cell.strip())


def kinds(values: Iterable[str]) -> set[str]:
    """The different values, with the spellings of what is short enough for a class as one."""
    return {class_key(value) if len(value) < 50 else value for value in set(values)}


def has_few_values(values: Sequence[str]) -> bool:
    """Whether values repeat as classes do."""
    return len(kinds(values)) <= 0.75 * len(values)


def named_header(rows: TextRows, names: set[str]) -> int | None:
    """The index of the first row that holds expected names, with only titles above it."""
    top = rows[:MOST_TITLE_ROWS]
    found = [len({fold(cell) for cell in row if len(cell) < 100} & names) for row in top]
    for index, row in enumerate(top):
        if found[index] >= 2:
            return index
        if found[index] and max(found) == 1 and all(filled(r) < filled(row) for r in top[:index]):
            # A class may happen to be called "review": it would then come up again.
            name = next(cell for cell in row if fold(cell) in names)
            if not any(name in other and other != row for other in rows[index + 1 :]):
                return index
    return None


def find_header(table: str, rows: TextRows, intake: Intake) -> int | None:
    """The index of the header among a grid's first non-blank rows."""
    if intake.reading.header is False:
        return None
    if (index := named_header(rows, expected_names(intake))) is not None:
        return index
    index = next((i for i, row in enumerate(rows[:MOST_TITLE_ROWS]) if filled(row) > 1), 0)
    if intake.reading.header:
        return index
    if _stands_out(rows[index], rows[index + 1 :], intake.remembered.header):
        intake.notes.append(
            f"{table}: took {' | '.join(rows[index])!r} for a header; --no-header keeps it"
        )
        return index
    return None


def count_titles(rows: TextRows) -> int:
    """How many rows above a headerless table hold a lone cell, which is no class of the table."""
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if filled(row) > 1:
            return index
        if any(row[0].strip() and row[0] == other[0] for other in rows[index + 1 :]):
            return index
    return 0


def _stands_out(row: Sequence[str], below: TextRows, expected: bool | None) -> bool:
    """Whether a row has none of the classes below it, and heads numbers or is much shorter."""
    if not below or len(row) < 2 or any(map(_is_number, row)):
        return False
    columns = [[other[i] for other in below if i < len(other)] for i in range(len(row))]
    heads_numbers = all(_NAME.fullmatch(cell.strip()) for cell in row) and any(
        len(column) > 1 and all(map(_is_number, column)) for column in columns
    )
    if not heads_numbers and 2 * max(map(len, row)) > median(max(map(len, r)) for r in below):
        return False
    if (kinds(row) & kinds(cell for other in below for cell in other)) - {""}:
        return False
    return (heads_numbers or any(map(has_few_values, columns))) if expected is None else expected


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def unique_names(header: Sequence[str], width: int) -> list[str]:
    """A name for each column: its position where it has none, numbered where it repeats."""
    names: dict[str, None] = {}
    for index in range(width):
        base = name = (header[index].strip() if index < len(header) else "") or f"column{index + 1}"
        copies = 1
        while name in names:
            copies += 1
            name = f"{base}_{copies}"
        names[name] = None
    return list(names)
