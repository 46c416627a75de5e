"""Sources that are Python objects: DataFrames, and lists of texts or of (text, label) pairs."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sqlfs.errors import SourceError
from sqlfs.sources.cells import Table, as_label, as_text
from sqlfs.sources.headers import unique_names
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Document

if TYPE_CHECKING:
    from pandas import DataFrame


def frame_table(frame: "DataFrame") -> Table:
    """A DataFrame's rows, with None for every kind of missing value."""
    names = unique_names([as_text(name) for name in frame.columns], frame.shape[1])
    cells = frame.astype(object).where(frame.notna(), None)
    rows = (
        [cell.tolist() if hasattr(cell, "tolist") else cell for cell in row]
        for row in cells.itertuples(index=False, name=None)
    )
    return Table("frame", enumerate(rows, 1), names)


def documents(items: Iterable[Any], intake: Intake) -> Iterator[Document]:
    """One document an item, blank or not."""
    intake.tables += 1
    if intake.keep_cells and "text" not in intake.columns:
        intake.columns.append("text")
    for number, item in enumerate(items, 1):
        name = f"text:{number}"
        is_pair = isinstance(item, tuple | list) and len(item) == 2
        if not is_pair and (intake.labelled or isinstance(item, tuple | list | dict)):
            raise SourceError(f"{name} is not a (text, label) pair. Pass pairs, or a DataFrame.")
        text, cell = item if is_pair else (item, None)
        try:
            label = as_label(cell, intake.labelled)
        except UnreadableError as fault:
            intake.reject(name, None, fault)
            continue
        if intake.admits(name, label):
            cells = {"text": text} if intake.keep_cells else None
            yield Document(name, label, as_text(text), table=intake.tables, cells=cells)
