"""Executors read a table as the reader on one machine does."""

import pytest

pytest.importorskip("pyspark", reason="needs the extra `spark`, and Java")

from sqlfs import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.spark.staging import stage
from tests.corpora import write_csv


@pytest.fixture
def read(on_spark):
    def read(*sources, **options):
        with on_spark._engine() as engine:
            documents, _ = stage(engine, sources, Intake(Reading(**options), Layout(), True, False))
            rows = sorted(documents.collect())
        assert len({row.doc for row in rows}) == len(rows)
        return [tuple(row[1:]) for row in rows]

    return read


def test_files_give_the_same_documents(read, duck, tmp_path):
    lines = tmp_path / "a b+[1].jsonl"
    lines.write_text('{"text": "one", "label": 1.10}\n{"text": "two", "label": "NA"}\n')
    bare = tmp_path / "bare.tsv"
    bare.write_text('体育\t一场 "好" 比赛\n体育\t进球了\n财经\t股票上涨\n', encoding="utf-8")
    write_csv(tmp_path / "parts" / "1.csv", [("short", "01")])
    write_csv(tmp_path / "parts" / "2.csv", [("much longer " * 9, "yes"), ("", ""), ("z", "no")])
    table = tmp_path / "table.parquet"
    duck.query(f"copy (select 'x' as body, 1e0 as class, 7 as \"a.b\") to '{table}'")
    sources = lines, bare, tmp_path / "parts", table
    assert read(*sources) == [document[:4] for document in Reader(sources, Reading())]


def test_a_frame_is_read_under_the_options(read, spark):
    rows = [(7, "a", "b", " x ", "n"), (8, "c", None, "y", "n"), (9, "d", "e", "x", "s")]
    frame = spark.createDataFrame(
        [*rows, (10, "f", "g", "z", "n")], "key int, a string, b string, kind string, region string"
    )
    layout = {"text_columns": ("a", "b"), "class_column": "kind", "id_column": "key"}
    found = read(frame, **layout, classes=("x", "y"), where=(("region", "n"),))
    assert found == [("7", "x", "a\nb", {"region": "n"}), ("8", "y", "c", {"region": "n"})]


def test_another_encoding_has_to_be_named(read, tmp_path):
    source = tmp_path / "gbk.csv"
    source.write_text("text,label\n股票上涨,财经\n", encoding="gbk")
    with pytest.raises(SourceError, match="--encoding"):
        read(source)
    assert read(source, encoding="gb18030") == [("gbk.csv:2", "财经", "股票上涨", None)]


def test_class_folders_are_refused(read, originals):
    with pytest.raises(SourceError, match="Parquet, CSV or JSON Lines"):
        read(originals / "corpus")
