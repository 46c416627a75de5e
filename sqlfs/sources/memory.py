"""Sources that are Python objects: DataFrames, and lists of texts or of (text, label) pairs."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sqlfs.errors import SourceError
from sqlfs.sources.cells import SourceTable, as_kept, as_label, as_prose, as_text
from sqlfs.sources.headers import unique_names
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Document

if TYPE_CHECKING:
    from pandas import DataFrame


def frame_table(frame: DataFrame) -> SourceTable:
    """A DataFrame's rows."""
    names = unique_names([as_text(name) for name in frame.columns], frame.shape[1])
    rows = (list(map(_native, row)) for row in frame.itertuples(index=False, name=None))
    return SourceTable("frame", enumerate(rows, 1), names)


def documents(items: Iterable[Any], intake: Intake) -> Iterator[Document]:
    """One document an item, blank or not."""
    intake.tables += 1
    if intake.keep_cells and "text" not in intake.columns:
        intake.columns.append("text")
    # Texts to classify come by the hundred thousand, and have no use for most of these steps.
    are_bare = not (intake.labelled or intake.keep_cells or intake.reading.classes)
    for number, item in enumerate(items, 1):
        name = f"text:{number}"
        if type(item) is str and are_bare:
            yield Document(name, None, as_text(item), table=intake.tables)
            continue
        item = _native(item)
        is_pair = isinstance(item, list) and len(item) == 2
        if not is_pair and (intake.labelled or isinstance(item, list | dict)):
            raise SourceError(f"{name} is not a (text, label) pair. Pass pairs, or a DataFrame.")
        content, cell = item if is_pair else (item, None)
        try:
            text, label = as_prose(content), as_label(cell, intake)
        except UnreadableError as fault:
            intake.reject(name, None, fault)
            continue
        cells = {"text": as_kept(content)} if intake.keep_cells else None
        yield from intake.admitted(Document(name, label, text, table=intake.tables, cells=cells))


def _native(value: Any) -> Any:
    """A value in Python's own types, with a list for any array or set."""
    if isinstance(value, str):
        return value
    # NumPy would turn a time of its own into a bare count of nanoseconds.
    if hasattr(value, "tolist") and type(value).__name__ != "datetime64":
        value = value.tolist()
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return list(map(_native, value)) if isinstance(value, list | tuple) else value
