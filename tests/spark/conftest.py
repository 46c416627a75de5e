import os
import shutil
import sys

import pytest

from sqlfs import Warehouse
from tests.corpora import topical, write_csv

#: For jobs this small, compiling well takes longer than running badly.
HASTY = {
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.log.level": "OFF",
    "spark.ui.showConsoleProgress": "false",
}


@pytest.fixture(scope="session")
def spark():
    pyspark = pytest.importorskip("pyspark.sql", reason="needs the extra `spark`, and Java")
    from sqlfs.spark.session import LOOPBACK

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    builder = pyspark.SparkSession.builder.master("local[2]").config(map=LOOPBACK | HASTY)
    with builder.getOrCreate() as session:
        yield session


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """`train.csv`, `test.csv`, and `w.duckdb`, which is what DuckDB makes of the first."""
    folder = tmp_path_factory.mktemp("corpus")
    extra = [('美国 比日本富强, "he said"\nCafé', "1.10"), ("", "A"), ("w1 unlabelled", " ")]
    for name, size, seed in ("train", 150, 0), ("test", 40, 1):
        pairs = [*topical(size, seed, classes=["A", "A", "B", "1.1"], own=0.2), *extra]
        rows = [(*pair, "ns"[index % 3 > 0]) for index, pair in enumerate(pairs)]
        write_csv(folder / f"{name}.csv", rows, ("text", "label", "region"))
    Warehouse(folder / "w.duckdb").load(folder / "train.csv")
    return folder


@pytest.fixture(scope="session")
def loaded_folder(spark, corpus):
    from sqlfs.spark import SparkWarehouse

    SparkWarehouse(corpus / "folder", spark).load(corpus / "train.csv")
    return corpus / "folder"


@pytest.fixture
def duck(corpus, warehouse):
    shutil.copy(corpus / "w.duckdb", warehouse.path)
    return warehouse


@pytest.fixture
def on_spark(spark, loaded_folder, tmp_path):
    """The same corpus as `duck`, in a folder whose name would also pass for a pattern."""
    from sqlfs.spark import SparkWarehouse

    return SparkWarehouse(shutil.copytree(loaded_folder, tmp_path / "o'clock [1]"), spark)
