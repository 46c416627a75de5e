"""One pass over some sources: what was asked for, and the account of what was left out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources import labels
from sqlfs.sources.records import Document, Label, Skip, listed, spelt_out
from sqlfs.spool import Spool
from sqlfs.text.labels import class_key

FAULTS_NAMED = 3


class UnreadableError(SourceError):
    """Content that cannot be a document. The message is a phrase that follows its name."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class ColumnError(SourceError):
    """A table whose columns are not the ones wanted. The `finding` is said without the advice."""

    def __init__(self, finding: str, advice: str = "") -> None:
        super().__init__(f"{finding}\n{advice}".strip())
        self.finding = finding


@dataclass
class Intake:
    """The state that the readers of all formats share."""

    reading: Reading
    remembered: Layout
    labelled: bool
    keep_cells: bool
    #: Whether a document may have other than one label.
    several: bool = True
    skipped: Spool[Skip] = field(default_factory=Spool)
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    tables: int = 0
    #: What the column of the classes is called, if the first table has just one.
    class_name: str | None = None
    faults: list[str] = field(default_factory=list)
    #: For each thing that was tallied: where its note is, its first case, and how many there are.
    _tallies: dict[str, tuple[int, str, int]] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Layout:
        return self.remembered.under(self.reading)

    @cached_property
    def identity(self) -> Callable[[str], str]:
        """What the spellings of one class have in common."""
        return str if self.layout.keep_spellings else lru_cache(maxsize=2**16)(class_key)

    @cached_property
    def split(self) -> Callable[[str], tuple[str, ...] | None]:
        return labels.splitter(self.layout)

    @cached_property
    def _wanted(self) -> set[str]:
        return set(map(self.identity, self.reading.classes))

    def label_in(self, text: str) -> Label:
        """What the text of a cell, or a folder's name, says of the class."""
        found = self.split(text := text.strip())
        return (text or None) if found is None else self.label_of(found)

    def label_of(self, found: Iterable[str]) -> Label:
        """Some labels as those of one document."""
        label = labels.combined(found, self.identity)
        if self.several or isinstance(label, str):
            return label
        if label and self.labelled:
            raise several_labels(label, "and the corpus has one class for each document")
        return None

    def tally(self, what: str, case: str) -> None:
        """Note what was done to a file, in one line for all the files that it was done to."""
        index, first, count = self._tallies.get(what, (len(self.notes), case, 0))
        self._tallies[what] = index, first, count + 1
        cases = f"{count + 1:,} files, such as {first}" if count else first
        self.notes[index : index + 1] = [f"{what}: {cases}"]

    def admitted(self, document: Document) -> Iterator[Document]:
        """The document with those of its labels that are wanted, unless it is skipped."""
        label = document.label
        if label is None and self.labelled:
            self.skipped.append(Skip(document.name, None, "no class"))
        elif not self._wanted or label == ():
            yield document
        elif wanted := [each for each in listed(label) if self.identity(each) in self._wanted]:
            yield document._replace(label=self.label_of(wanted))
        else:
            self.skipped.append(Skip(document.name, spelt_out(label), "not in --classes"))

    def reject(self, name: str, label: str | None, fault: UnreadableError) -> None:
        """Skip unreadable content if that is allowed. Otherwise the pass is bound to fail."""
        if self.reading.skip_bad:
            self.skipped.append(Skip(name, label, fault.reason, str(fault)))
            return
        self.faults.append(f"{name} {fault}")
        if len(self.faults) == FAULTS_NAMED:
            self.fail_on_faults()

    def fail_on_faults(self) -> None:
        """Raise for the content rejected so far, if any."""
        if self.faults:
            advice = "Mend the source, or pass --skip-bad to leave out whatever cannot be read."
            raise SourceError(f"{'; '.join(self.faults)}.\n{advice}")


def several_labels(found: Sequence[str], obstacle: str) -> UnreadableError:
    """The fault of a document in more than one class, where that cannot be."""
    detail = f"has several labels ({', '.join(found[:5])}), {obstacle}"
    return UnreadableError("several labels", detail)


def listing(names: Sequence[str], most: int = 12, longest: int = 30) -> str:
    """Names as a short phrase for a message."""
    shown = [
        repr(name if len(name) <= longest else f"{name[: longest - 1]}…") for name in names[:most]
    ]
    return ", ".join(shown) + (", …" if len(names) > most else "")
