"""Feature selection and text classification in SQL, on DuckDB."""

from typing import TYPE_CHECKING, Any

from sqlfs.errors import SourceError, SqlfsError, UsageError
from sqlfs.result import Result

if TYPE_CHECKING:
    from sqlfs.warehouse import Warehouse

__all__ = ["Result", "SourceError", "SqlfsError", "UsageError", "Warehouse"]


def __getattr__(name: str) -> Any:
    # Worker processes and Spark executors import the tokenizer, and have no use for DuckDB.
    if name != "Warehouse":
        raise AttributeError(f"module 'sqlfs' has no attribute '{name}'")
    from sqlfs.warehouse import Warehouse

    return Warehouse
