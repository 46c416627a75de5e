"""One pass over some sources: what was asked for, and the account of what was left out."""

from dataclasses import dataclass, field

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources.records import Skip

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
    chinese_encoding: str | None = None
    faults: list[str] = field(default_factory=list)

    def admits(self, name: str, label: str | None) -> bool:
        """Whether a document of this class is wanted. If not, it is recorded as skipped."""
        if label is None and self.labelled:
            reason = "no class"
        elif self.reading.classes and label not in self.reading.classes:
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


def listing(names: list[str], most: int = 12) -> str:
    """Names as a short phrase for a message."""
    shown = [repr(name if len(name) <= 30 else f"{name[:29]}…") for name in names[:most]]
    return ", ".join(shown) + (", …" if len(names) > most else "")
