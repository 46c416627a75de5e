"""Documents as rows of a SciPy sparse matrix, with a column for each feature."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlfs.corpus.load import stored_text_options
from sqlfs.corpus.stage import STAGED, Progress, stage
from sqlfs.db.engine import DuckDB
from sqlfs.errors import SqlfsError
from sqlfs.model.build import stored_model
from sqlfs.model.runs import open_sources
from sqlfs.settings import Reading


class FeatureMatrix(NamedTuple):
    #: A `scipy.sparse.csr_matrix` whose rows have length 1, or 0 if they hold no feature.
    matrix: Any
    terms: list[str]
    names: list[str]
    classes: list[str | None]


def feature_matrix(
    db: DuckDB, sources: Sequence[Any], reading: Reading, progress: Progress
) -> FeatureMatrix:
    """The vectors of new documents or, with no sources, of the training documents."""
    try:
        from scipy.sparse import csr_matrix
    except ImportError:
        raise SqlfsError("A matrix needs SciPy. Install sqlfs with its `sklearn` extra.") from None

    documents, vectors = "documents", "internal.postings"
    if sources:
        documents, vectors = STAGED, "new_vectors"
        reader = open_sources(db, sources, reading, labelled=False)
        stage(db, enumerate(reader), stored_text_options(db), progress)
        every = {"counts": "memory.new_terms", "first": 0, "last": 2**31 - 1}
        db.store(vectors, "run/vectors", **every, **asdict(stored_model(db)))
    terms = db.query("select term from features order by rank").column("term")
    rows = db.query("select name, class from query_table($name) order by doc", name=documents)
    db.run("commands/feature_matrix", documents=documents, vectors=vectors)
    cells = db.connection.fetchnumpy()
    matrix = csr_matrix(
        (cells["unit"], (cells["row_index"], cells["column_index"])), shape=(len(rows), len(terms))
    )
    return FeatureMatrix(matrix, terms, rows.column("name"), rows.column("class"))
