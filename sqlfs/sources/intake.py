"""One pass over some sources: what was asked for, and the account of what was left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources.records import Skip
from sqlfs.text.labels import class_key

FAULTS_NAMED = 3


class UnreadableError(SourceError):
    """Content that cannot be a document. The message is a phrase that follows its name."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


@dataclass
class Intake:
    """The state that the readers of all formats share."""

    reading: Reading
    remembered: Layout
    labelled: bool
    keep_cells: bool
    skipped: list[Skip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    tables: int = 0
    faults: list[str] = field(default_factory=list)
    #: For each thing that was tallied: where its note is, its first case, and how many there are.
    _tallies: dict[str, tuple[int, str, int]] = field(default_factory=dict)

    @cached_property
    def identity(self) -> Callable[[str], str]:
        """What the spellings of one class have in common."""
        keep = self.reading.keep_spellings
        if self.remembered.keep_spellings if keep is None else keep:
            return str
        return lru_cache(maxsize=2**16)(class_key)

    @cached_property
    def _wanted(self) -> set[str | None]:
        return set(map(self.identity, self.reading.classes))

    def tally(self, what: str, case: str) -> None:
        """Note what was done to a file, in one line for all the files that it was done to."""
        index, first, count = self._tallies.get(what, (len(self.notes), case, 0))
        self._tallies[what] = index, first, count + 1
        cases = f"{count + 1:,} files, such as {first}" if count else first
        self.notes[index : index + 1] = [f"{what}: {cases}"]

    def admits(self, name: str, label: str | None) -> bool:
        """Whether a document of this class is wanted. If not, it is recorded as skipped."""
        if label is None and self.labelled:
            reason = "no class"
        elif self._wanted and (label and self.identity(label)) not in self._wanted:
            reason = "not in --classes"
        else:
            return True
        self.skipped.append(Skip(name, label, reason))
        return False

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


def several_labels(labels: list[str]) -> UnreadableError:
    """The fault of a document in more than one class."""
    return UnreadableError("several labels", f"has several labels ({', '.join(labels[:5])})")


def listing(names: Sequence[str], most: int = 12, longest: int = 30) -> str:
    """Names as a short phrase for a message."""
    shown = [
        repr(name if len(name) <= longest else f"{name[: longest - 1]}…") for name in names[:most]
    ]
    return ", ".join(shown) + (", …" if len(names) > most else "")
