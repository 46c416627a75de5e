"""The `classify` command: a class for every document, and on request the reasons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlfs.corpus.stage import Progress
from sqlfs.db.engine import DuckDB
from sqlfs.model import classifier
from sqlfs.model.runs import Run, open_sources, remarks
from sqlfs.result import Result
from sqlfs.settings import Model, Reading, check_share
from sqlfs.sources.records import Document


@dataclass(frozen=True, kw_only=True)
class Answering:
    """What to show of each answer, and how sure an answer must be to stand."""

    explain: bool = False
    keep_columns: bool = False
    min_confidence: float = 0.0
    min_similarity: float = 0.0

    def __post_init__(self) -> None:
        check_share("min_confidence", self.min_confidence)
        check_share("min_similarity", self.min_similarity)


def classify(
    db: DuckDB,
    sources: Sequence[Any],
    reading: Reading,
    model: Model,
    answering: Answering,
    progress: Progress,
) -> Result:
    reader = open_sources(db, sources, reading, labelled=False, keep_cells=answering.keep_columns)
    cells: list[Mapping[str, object]] = []

    def keeping_cells() -> Iterator[Document]:
        for document in reader:
            cells.append(document.cells or {"name": document.name})
            yield document

    run = Run(db, [model], progress, "reasons" if answering.explain else None)
    run.on_documents(keeping_cells() if answering.keep_columns else iter(reader))
    classifier.settle(db, answering.min_confidence, answering.min_similarity)
    result = db.read("run/predictions")
    if answering.explain:
        result = _beside(result, db.read("run/explanations"))
    if answering.keep_columns and reader.columns:
        columns = list(dict.fromkeys(name for row in cells for name in row)) or reader.columns
        source = Result(columns, [[row.get(name) for name in columns] for row in cells])
        result = _beside(source, result.without("name"))
    return Result(result.columns, result.rows, remarks(reader))


def _beside(left: Result, right: Result) -> Result:
    """Two tables side by side. A name on the right gives way to the same one on the left."""
    taken = {name.lower() for name in left.columns}
    columns = list(left.columns)
    for name in right.columns:
        while name in taken:
            name = f"predicted_{name}"
        columns.append(name)
    return Result(columns, [(*a, *b) for a, b in zip(left.rows, right.rows, strict=True)])
