"""Documents as rows of a SciPy sparse matrix, with a column for each feature."""

from typing import Any, NamedTuple

from sqlfs.db.duck import DuckDB
from sqlfs.errors import SqlfsError
from sqlfs.model.run import STAGED


class FeatureMatrix(NamedTuple):
    #: A `scipy.sparse.csr_matrix` whose rows have length 1, or 0 if they hold no feature.
    matrix: Any
    terms: list[str]
    names: list[str]
    classes: list[str | None]


def feature_matrix(db: DuckDB, staged: bool) -> FeatureMatrix:
    """The vectors of the staged documents, or else of the training documents."""
    try:
        from scipy.sparse import csr_matrix
    except ImportError:
        raise SqlfsError("A matrix needs SciPy. Install sqlfs with its `sklearn` extra.") from None

    documents, vectors = (STAGED, "new_vectors") if staged else ("documents", "internal.postings")
    if staged:
        db.store(vectors, "matrix/new_vectors")
    terms = db.query("select term from features order by rank").column("term")
    rows = db.query("select name, class from query_table($name) order by doc", name=documents)
    db.run("matrix/cells", documents=documents, vectors=vectors)
    cells = db.connection.fetchnumpy()
    matrix = csr_matrix(
        (cells["unit"], (cells["row_index"], cells["column_index"])), shape=(len(rows), len(terms))
    )
    return FeatureMatrix(matrix, terms, rows.column("name"), rows.column("class"))
