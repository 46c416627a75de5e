"""The same SQL on Spark, over a warehouse that is a folder of Parquet tables."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from sqlfs.errors import SqlfsError

if TYPE_CHECKING:
    from sqlfs.spark.warehouse import SparkWarehouse

__all__ = ["SparkWarehouse"]


def __getattr__(name: str) -> Any:
    # DuckDB reads such a folder through `folder` and `views`, which need none of the extra.
    if name != "SparkWarehouse":
        raise AttributeError(f"module 'sqlfs.spark' has no attribute '{name}'")
    if not all(map(find_spec, ["pyspark", "sqlglot", "pyarrow"])):
        raise SqlfsError("Spark needs an extra, and Java 17 or newer: pip install 'sqlfs[spark]'")
    from sqlfs.spark.warehouse import SparkWarehouse

    return SparkWarehouse
