"""The one way from sources to documents, for loading, evaluating and classifying alike."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources import memory, tables
from sqlfs.sources.cells import as_text
from sqlfs.sources.intake import Intake, listing
from sqlfs.sources.records import Document, listed

if TYPE_CHECKING:
    from pandas import DataFrame

type Source = str | os.PathLike[str] | DataFrame | Sequence[Any]

STANDARD_INPUT = "-"
NOTHING_REMEMBERED = Layout()


class Reader:
    """Streams the documents of some sources, once and in order.

    `skipped`, `notes` and (with `keep_cells`) `columns` fill as it goes. With `labelled` off, a
    document needs no class. `remembered` is a set of hints, used where a source fits them.
    With `several` off, a document may have just one label.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        reading: Reading,
        labelled: bool = True,
        remembered: Layout = NOTHING_REMEMBERED,
        keep_cells: bool = False,
        several: bool = True,
    ) -> None:
        for source in sources:
            if not isinstance(source, str | os.PathLike) or source == STANDARD_INPUT:
                continue
            if not os.path.exists(source):  # noqa: PTH110 (Path("") would exist)
                raise SourceError(f"There is no file or folder {str(source)!r}. Check the path.")
        try:
            b"\xff".decode(reading.encoding or "utf-8", "replace")
        except LookupError, ValueError:
            raise SourceError(
                f"{reading.encoding!r} is no encoding. Give --encoding one like utf-8, gbk or big5."
            ) from None
        self._sources = sources
        self._intake = Intake(reading, remembered, labelled, keep_cells, several)
        self.skipped = self._intake.skipped
        self.notes = self._intake.notes
        self.columns = self._intake.columns

    @property
    def class_name(self) -> str | None:
        return self._intake.class_name

    def __iter__(self) -> Iterator[Document]:
        intake = self._intake
        unseen = {intake.identity(label): label for label in intake.reading.classes}
        for source in self._sources:
            for document in self._checked(source):
                for label in listed(document.label) if unseen else ():
                    unseen.pop(intake.identity(label), None)
                yield document
        intake.fail_on_faults()
        if unseen:
            absent = listing(sorted(unseen.values()))
            self.notes.append(f"--classes names {absent}, with no documents")

    def _checked(self, source: Source) -> Iterator[Document]:
        """A source's documents, and then a word on what only all of them together show."""
        ids: Counter[str] = Counter()
        count, has_text = 0, False
        for document in self._read(source):
            count += 1
            has_text = has_text or document.text is None or bool(document.text.strip())
            if document.keyed:
                ids[document.name] += 1
            yield document
        if self._intake.labelled and count > 1 and not has_text:
            self._intake.fail_on_faults()
            name = as_text(source) if isinstance(source, str | os.PathLike) else "the source"
            raise SourceError(
                f"All {count:,} documents of {name} are empty. Check it, or give --text-column."
            )
        repeated = [name for name, rows in ids.items() if rows > 1]
        if repeated and not self._intake.layout.multi_label:
            subject = "1 id is" if len(repeated) == 1 else f"{len(repeated):,} ids are"
            advice = "all rows kept, where --multi-label would join them"
            self.notes.append(f"{subject} repeated ({listing(repeated, 3)}); {advice}")

    def _read(self, source: Source) -> Iterator[Document]:
        if isinstance(source, str | os.PathLike):
            # Deferred, so that classifying a text in memory loads no decoder or archive library.
            from sqlfs.sources import formats

            if source == STANDARD_INPUT:
                return formats.read_stream(sys.stdin.buffer, "stdin", self._intake)
            return formats.read_path(Path(source), self._intake)
        pandas = sys.modules.get("pandas")
        if pandas and isinstance(source, pandas.DataFrame):
            return tables.documents(memory.frame_table(source), self._intake)
        return memory.documents(source, self._intake)
