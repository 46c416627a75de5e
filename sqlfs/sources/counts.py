"""Ready-made `(term, doc, class, count)` tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sqlfs.sources.cells import ErrorCell, SourceTable, as_text
from sqlfs.sources.columns import Columns
from sqlfs.sources.intake import Intake, UnreadableError, several_labels
from sqlfs.sources.records import Document, Skip


def is_count_table(columns: Columns, intake: Intake) -> bool:
    """Whether the columns are those of `term_doc`, and no text was asked for."""
    return not intake.reading.text_columns and {"term", "doc", "count"} <= set(columns.folded)


def documents(table: SourceTable, columns: Columns, intake: Intake) -> Iterator[Document]:
    """One document for each `doc`, in order of first appearance."""
    reading = intake.reading
    term_at, doc_at, count_at = map(columns.folded.index, ("term", "doc", "count"))
    class_column = reading.class_column or ("label" if "label" in columns.folded else "class")
    label_at = columns.find(class_column)
    if intake.labelled:
        label_at = columns.require(class_column, "--class-column")
    used = term_at, doc_at, count_at, label_at
    where = columns.conditions(reading.where)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    labels: dict[str, dict[str, str]] = defaultdict(dict)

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
            counts[doc][term] += int(count)
            labels[doc].setdefault(intake.identity(label), label)
        else:
            fault = UnreadableError("bad count", "needs a term, a doc and a whole count from 0")
            intake.reject(f"{table.name}:{number}", label or None, fault)

    for doc, terms in counts.items():
        found = sorted(filter(None, labels[doc].values()))
        if len(found) > 1:
            intake.reject(f"{table.name}: doc {doc}", None, several_labels(found))
        elif intake.admits(doc, only := found[0] if found else None):
            yield Document(
                doc, only, None, counts=dict(+terms), keyed=reading.id_column is not None
            )
