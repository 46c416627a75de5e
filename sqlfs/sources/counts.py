"""Ready-made `(term, doc, class, count)` tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from sqlfs.errors import SourceError
from sqlfs.sources.cells import ErrorCell, SourceTable, as_text
from sqlfs.sources.columns import Columns
from sqlfs.sources.intake import Intake, UnreadableError, several_labels
from sqlfs.sources.records import Document, Label, Skip, listed


def is_count_table(columns: Columns, intake: Intake) -> bool:
    """Whether the columns are those of `term_doc`, and no text was asked for."""
    return not intake.reading.text_columns and {"term", "doc", "count"} <= set(columns.folded)


def documents(table: SourceTable, columns: Columns, intake: Intake) -> Iterator[Document]:
    """One document for each `doc`, in order of first appearance."""
    reading = intake.reading
    term_at, doc_at, count_at = map(columns.folded.index, ("term", "doc", "count"))
    if len(reading.class_column) > 1:
        raise SourceError(f"{table.name} holds counts, which take one --class-column.")
    (class_column,) = reading.class_column or ["label" if "label" in columns.folded else "class"]
    label_at = columns.find(class_column)
    if intake.labelled:
        label_at = columns.require(class_column, "--class-column")
    used = term_at, doc_at, count_at, label_at
    where = columns.conditions(reading.where)
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    for number, cells in table.rows:
        texts = [as_text(cell).strip() for cell in cells]
        if not any(texts):
            continue
        texts += [""] * (len(columns.names) - len(texts))
        term, doc, count = texts[term_at], texts[doc_at], texts[count_at].removesuffix(".0")
        label = "" if label_at is None else texts[label_at]
        if any(texts[index] not in where[index] for index in where):
            skip = Skip(f"{table.name}:{number}", label or None, "not matched by --where")
            intake.skipped.append(skip)
        elif errors := [c for i, c in enumerate(cells) if type(c) is ErrorCell and i in used]:
            intake.reject(f"{table.name}:{number}", None, errors[0].fault())
        elif term and doc and count.isdecimal() and len(count) < 10:
            counts[doc][label][term] += int(count)
        else:
            fault = UnreadableError("bad count", "needs a term, a doc and a whole count from 0")
            intake.reject(f"{table.name}:{number}", label or None, fault)

    keyed = reading.id_column is not None
    for doc, by_label in counts.items():
        try:
            labels, terms = _joined(by_label, intake)
        except UnreadableError as fault:
            intake.reject(f"{table.name}: doc {doc}", None, fault)
        else:
            document = Document(doc, labels, None, counts=dict(+terms), keyed=keyed)
            yield from intake.admitted(document)


def _joined(by_label: Mapping[str, Counter[str]], intake: Intake) -> tuple[Label, Counter[str]]:
    """A document's labels and counts. As in `term_doc`, each of its classes repeats the counts."""
    cells = sorted(filter(None, by_label))
    if len(set(map(intake.identity, cells))) < 2:
        label = intake.label_in(next(filter(None, by_label), ""))
        return label, sum(by_label.values(), Counter())
    first, *others = by_label.values()
    if any(other != first for other in others):
        raise several_labels(cells, "with other counts under each, as if two documents shared it")
    return intake.label_of(each for cell in cells for each in listed(intake.label_in(cell))), first
