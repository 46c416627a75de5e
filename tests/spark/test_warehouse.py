"""What a job leaves behind, and what it refuses."""

import pytest

pytest.importorskip("pyspark", reason="needs the extra `spark`, and Java")

from sqlfs import SqlfsError, UsageError
from sqlfs.spark import SparkWarehouse
from tests.corpora import topical, write_csv


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_failed_load_leaves_the_folder_as_it_was(on_spark):
    before = files(on_spark.path)
    with pytest.raises(SqlfsError, match="two classes"):
        on_spark.load([("a b", "lone"), ("b c", "lone")], replace=True)
    assert files(on_spark.path) == before


def test_a_task_that_fails_leaves_no_new_folder(spark, tmp_path):
    source = write_csv(tmp_path / "ragged.csv", [*topical(3000), ("a", "b", "c")])
    with pytest.raises(SqlfsError, match=r"ragged\.csv:3002 has 3 cells"):
        SparkWarehouse(tmp_path / "new", spark).load(source)
    assert not (tmp_path / "new").exists()


def test_the_users_session_is_left_as_it_was(on_spark, spark):
    before = spark.conf.getAll
    on_spark.top()
    assert spark.conf.getAll == before
    assert not spark.catalog.listTables()


def test_a_second_load_needs_replace(on_spark, corpus):
    with pytest.raises(SqlfsError, match="--replace"):
        on_spark.load(corpus / "train.csv")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["tune"], "`tune`"),
        (["evaluate", "--folds", "3"], "--folds"),
        (["classify", "--text", "a", "--explain"], "--explain"),
        (["classify"], "Cross-validation"),
        (["top", "--threads", "1"], "--threads"),
    ],
)
def test_what_spark_does_not_do_is_refused_by_name(shell, arguments, named):
    done = shell.attempt(*arguments, "--spark", "local[2]")
    assert done.returncode == 2
    assert named in done.stderr


def test_a_url_is_no_place_for_the_warehouse():
    with pytest.raises(UsageError, match="mount"):
        SparkWarehouse("file:///warehouse", "local[2]")
