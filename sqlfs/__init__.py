"""Feature selection and text classification in SQL, on DuckDB."""

from sqlfs.errors import SourceError, SqlfsError, UsageError
from sqlfs.evaluation import Evaluation
from sqlfs.result import Result
from sqlfs.warehouse import Warehouse

__all__ = ["Evaluation", "Result", "SourceError", "SqlfsError", "UsageError", "Warehouse"]
