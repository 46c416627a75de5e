"""Executors read a source as the reader on one machine does."""

import gzip
import shutil
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

pytest.importorskip("pyspark", reason="needs the extra `spark`, and Java")

import pyarrow
from pyarrow import parquet

from sqlfs import SourceError
from sqlfs.corpus.stage import Request
from sqlfs.settings import Layout, Reading, TextOptions
from sqlfs.sources.reader import Reader
from sqlfs.spark import finding, pieces, sources
from tests.corpora import write_csv


@pytest.fixture
def read(on_spark):
    """The documents in order, and the skipped rows."""

    def read(*given, labelled=True, several=True, **options):
        with on_spark._engine() as engine:
            engine.session.conf.set("spark.sql.files.maxPartitionBytes", 15_000)
            request = Request(
                given, Reading(**options), Layout(), TextOptions(), labelled, several=several
            )
            documents, skipped, _ = sources.read(engine, request)
            rows = sorted(documents.collect())
            assert [row.doc for row in rows] == list(range(len(rows)))
            own = [(row["name"], row["class"], row["text"], row["meta"]) for row in rows]
            return own, sorted(map(tuple, skipped.collect()), key=str)

    return read


def on_one_machine(*given, labelled=True, **options):
    reader = Reader(given, Reading(**options), labelled)
    documents = [document[:4] for document in reader]
    return documents, sorted(map(tuple, reader.skipped), key=str)


def write_parquet(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    parquet.write_table(pyarrow.table(columns), path, row_group_size=500)
    return path


@pytest.fixture
def parts(tmp_path):
    """Tables of many kinds in one folder, with the things that lie about beside them."""
    folder = tmp_path / "a b+%20[1]"
    write_csv(folder / "_first.csv", [("short", "01"), ("", ""), ("no class", ""), ("z", "1")])
    (folder / "b.jsonl").write_text('{"text": "one", "label": 1.10}\n\n{"label": "NA", "x": [1]}\n')
    quoted = '体育\t"一场好比赛\n体育\t进球了\n财经\t股票上涨"\n财经\t银行下调贷款利率\n'
    (folder / "c.tsv.gz").write_bytes(gzip.compress(quoted.encode()))
    write_parquet(folder / "d.parquet", text=["x"], label=[1.0], **{"a.b": [7]})
    write_parquet(folder / "e.parquet", label=["y"], body=["another column"])
    for name in "_SUCCESS", ".d.parquet.sha", ".DS_Store":
        (folder / name).touch()
    return folder


def test_files_and_lists_give_the_same_documents(read, parts, originals, tmp_path):
    gbk = tmp_path / "gbk.csv"
    gbk.write_bytes("样本;\ntext;label\n银行宣布下调贷款利率，股票上涨;财经\n".encode("gbk"))
    archive = shutil.make_archive(tmp_path / "corpus", "zip", originals / "corpus")
    given = parts, gbk, [("in memory", "A"), ("none", None)], archive
    documents, skipped = read(*given)
    assert (documents, skipped) == on_one_machine(*given)
    assert len(documents) == 18
    assert ("e.parquet:1", "y", "another column", None) in documents
    assert ("_SUCCESS", None, "not a table", None) in skipped


def test_files_that_only_spark_can_open_give_the_same_documents(read, parts, monkeypatch):
    monkeypatch.setattr(finding.SourceFile, "is_mounted", False)
    assert read(f"file://{parts.parent}/a?b*") == on_one_machine(parts)
    monkeypatch.setattr(pieces, "MOST_FETCHED_BYTES", 10)
    with pytest.raises(SourceError, match="Split it"):
        read(f"file://{parts.parent}/a?b*")


@pytest.mark.parametrize("options", [{"labelled": False}, {"id_column": "key", "classes": ("A",)}])
def test_large_parquet_files_are_sliced_and_give_the_same(read, tmp_path, monkeypatch, options):
    monkeypatch.setattr(finding, "TASK_BYTES", 0)
    folder, size = tmp_path / "a b+%20[1]", 3000
    cells = {
        "ratio": pyarrow.scalar(0.1, pyarrow.float32()),
        "price": Decimal("1.10"),
        "day": date(2024, 1, 2),
        "zoned": datetime(2024, 1, 2, 3, tzinfo=UTC),
        "nested": {"tags": ["好"], "n": 1e10},
    }
    columns = {name: pyarrow.repeat(cell, size) for name, cell in cells.items()}
    columns["key"] = [f"k{n}" if n % 7 else None for n in range(size)]
    columns["label"] = [("A", "B", None)[n % 3] for n in range(size)]
    columns["text"] = [f"text {n}" if n < 1500 else None for n in range(size)]
    # By their own rows, the later slices would take this column for the text.
    columns["content"] = [None if n < 1500 else f"content {n}" for n in range(size)]
    write_parquet(folder / "_a.parquet", **columns)
    other = pyarrow.table(
        {"body": [None, "b"], "key": [None, 2], "label": [None, "A"], "at": [None, cells["zoned"]]}
    )
    parquet.write_table(other, folder / "b.parquet", use_deprecated_int96_timestamps=True)
    assert (folder / "_a.parquet").stat().st_size > 30_000
    assert read(folder / ".." / folder.name, **options) == on_one_machine(folder, **options)


def test_tables_in_subfolders_are_refused_until_a_pattern_names_them(read, tmp_path):
    files = [write_csv(tmp_path / "in" / name, [("x", "A")]) for name in ("a/1.csv", "b/_2.csv")]
    write_csv(tmp_path / "in" / "top.csv", [("y", "B")])
    with pytest.raises(SourceError, match="pattern"):
        read(tmp_path / "in")
    assert read(f"file://{tmp_path}/in/{{a,b}}/*.csv") == on_one_machine(*files)


def test_the_folders_of_partitioned_parquet_are_columns(read, tmp_path):
    for label in "1.1", "1.10":
        write_parquet(tmp_path / "in" / f"label={label}" / "p.parquet", text=[f"is {label}"])
    documents, _ = read(tmp_path / "in")
    assert documents == [("p.parquet:1", c, f"is {c}", None) for c in ("1.1", "1.10")]


def test_a_frame_is_read_under_the_options(read, spark):
    rows = [(7, "a", "b", " x ", "n"), (None, "c", None, "y", "n"), (9, "d", "e", "x", "s")]
    frame = spark.createDataFrame(
        [*rows, (None, "f", "g", "z", "n")],
        "key int, a string, b string, kind string, `r.1` string",
    )
    layout = {"text_columns": ("a", "b"), "class_column": "kind", "id_column": "key"}
    assert read(frame, **layout, classes=("x", "y"), where=(("r.1", "n"),)) == (
        [("7", "x", "a\nb", {"r.1": "n"}), ("frame:2", "y", "c", {"r.1": "n"})],
        [("9", "x", "not matched by --where", None), ("frame:4", "z", "not in --classes", None)],
    )
    assert read(frame.limit(0)) == ([], [])


def test_a_refusal_names_the_row_of_the_whole_frame(read, spark):
    labels = "if(id = 2500, array('A', 'B'), array('A')) as label"
    frame = spark.range(0, 3000, 1, 3).selectExpr("'words' as text", labels)
    with pytest.raises(SourceError, match=r"^frame:2501 has several labels"):
        read(frame, several=False)
    with pytest.raises(SourceError, match=r"^frame has no column 'x'"):
        read(frame, class_column="x")


def test_what_spark_does_not_read_is_refused(read, originals, tmp_path):
    counts = tmp_path / "counts.csv"
    counts.write_text("term,doc,class,count\na,1,A,2\n")
    refusals = {originals / "corpus": "folders of texts", counts: "counts", "nowhere": "nowhere"}
    refusals[write_csv(tmp_path / "blank.csv", [("", "A"), (" ", "B")])] = "are empty"
    for source, message in refusals.items():
        with pytest.raises(SourceError, match=message):
            read(source)
