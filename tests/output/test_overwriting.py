"""What -o refuses to write over."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from sqlfs import UsageError
from sqlfs.cli.printing import Printer

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and POSIX locks")


@pytest.fixture
def files(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "words.txt", "in/A/1.txt", "far/2.txt", "3.txt", "old.csv", "spark/sqlfs.json":
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("mine")
    Path("spark/tables").mkdir()
    shutil.copy(example.path, "other.csv")
    links = {"in/B": "far", "in/A/3": "3.txt", "in/A/up": "in", "soft": "words.txt"}
    for name, target in (links | {"log": "w.duckdb.wal", "loop": "loop"}).items():
        Path(name).symlink_to(tmp_path / target)
    Path("hard").hardlink_to("words.txt")
    return ["w.duckdb", "words.txt", "in", "missing", "zh"]


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        (["w.duckdb", "new/../w.duckdb"], "read from w.duckdb"),
        (["words.txt", "soft", "hard"], "read from words.txt"),
        (["in/A/1.txt", "far/2.txt", "3.txt"], "read from in"),
        (["other.csv", "new/../other.csv"], "DuckDB file"),
        (["w.duckdb.wal", "other.csv.wal", "w.duckdb.wal.checkpoint", "log"], "log"),
        (["spark/sqlfs.json", "spark/tables/terms-0/new.csv"], "part of the warehouse"),
        (["loop"], "leads back"),
    ],
)
def test_inputs_and_databases_are_refused_under_any_name(files, outputs, message):
    for output in outputs:
        with pytest.raises(UsageError, match=message):
            Printer(output=Path(output), inputs=files)


def test_other_files_may_be_written(files):
    for output in "old.csv", "in/new.csv", "spark/top.csv", "sqlfs.json", os.devnull:
        Printer(output=Path(output), inputs=files)


def test_what_a_pattern_or_a_url_stands_for_is_an_input(files, tmp_path):
    for source in "*.csv", f"file://{tmp_path}/old.csv":
        with pytest.raises(UsageError, match="write over"):
            Printer(output=Path("old.csv"), inputs=[source])


def test_standard_input_is_an_input(files, shell):
    Path("new.csv").write_text("text\nsome words\n")
    with Path("new.csv").open() as file:
        _, messages = shell.start("classify", "-", "-o", "new.csv", stdin=file).communicate()
    assert "standard input" in messages
    assert Path("new.csv").read_text() == "text\nsome words\n"


def test_a_file_that_a_query_names_is_an_input(example, shell):
    kept = shell.folder / "旧.csv"
    kept.write_text("a\n1\n")
    for query in ["from '旧.csv'"], ["from 旧.csv"], ["from read_csv($p)", "-p", "p", "*.csv"]:
        assert "write over" in shell.attempt("query", *query, "-o", kept.name).stderr
    assert kept.read_text() == "a\n1\n"
    shell.run("query", "select '/' as a, '.' as b, '*' as c", "-o", kept.name)
    assert "/,.,*" in kept.read_text(encoding="utf-8")


def test_a_refusal_does_not_cost_the_warehouse_its_lock(files):
    Path("alias.csv").hardlink_to("w.duckdb")
    with duckdb.connect("w.duckdb"):
        with pytest.raises(UsageError):
            Printer(output=Path("alias.csv"), inputs=files)
        other = [sys.executable, "-c", "import duckdb; duckdb.connect('w.duckdb')"]
        assert b"Could not set lock" in subprocess.run(other, capture_output=True).stderr
