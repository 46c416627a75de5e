"""Documents as rows of a SciPy sparse matrix, with a column for each feature."""

from typing import Any, NamedTuple

from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import STAGED


class FeatureMatrix(NamedTuple):
    #: A `scipy.sparse.csr_matrix` whose rows have length 1, or 0 if they hold no feature.
    matrix: Any
    terms: list[str]
    names: list[str]
    #: A list for each document, if the corpus is multi-label.
    classes: list[Any]


def feature_matrix(db: DuckDB, staged: bool) -> FeatureMatrix:
    """The vectors of the staged documents, or else of the training documents."""
    from scipy.sparse import csr_matrix

    documents, vectors = (
        (STAGED, "new_vectors") if staged else ("internal.labelled", "internal.postings")
    )
    if staged:
        db.store(vectors, "matrix/new_vectors")
    terms = db.query("select term from features order by rank").column("term")
    rows = db.query(
        "select name, class, classes from query_table($name) order by doc", name=documents
    )
    cells = db.arrays("matrix/cells", documents=documents, vectors=vectors)
    matrix = csr_matrix(
        (cells["unit"], (cells["row_index"], cells["column_index"])), shape=(len(rows), len(terms))
    )
    classes = rows.column("classes" if db.is_multi_label else "class")
    return FeatureMatrix(matrix, terms, rows.column("name"), classes)
