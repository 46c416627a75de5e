"""Feature selection and text classification in SQL, on DuckDB."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlfs.classifier import Classifier
    from sqlfs.errors import SourceError, SqlfsError, UsageError
    from sqlfs.result import Result
    from sqlfs.warehouse import Warehouse

__all__ = ["Classifier", "Result", "SourceError", "SqlfsError", "UsageError", "Warehouse"]


def __getattr__(name: str) -> object:
    # Worker processes and Spark executors import the tokenizer, and have no use for DuckDB.
    if name not in __all__:
        raise AttributeError(f"module 'sqlfs' has no attribute '{name}'")
    module = "errors" if name.endswith("Error") else name.lower()
    return getattr(import_module(f"sqlfs.{module}"), name)
