"""Inputs of awkward shapes, under a cap on the process's memory."""

import csv
import gzip
import resource
from functools import partial

import pytest
from xlsxwriter import Workbook

from sqlfs import SourceError, SqlfsError, Warehouse, result
from sqlfs.db import memory
from sqlfs.sources import limits
from tests.corpora import contents, topical

ROWS = [(f"hello w{number}", "AB"[number % 2]) for number in range(8)]


def capped(shell, megabytes, *arguments):
    """The exit code and the messages of a command that may allocate no more than that."""
    cap = partial(resource.setrlimit, resource.RLIMIT_DATA, (megabytes << 20,) * 2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # Each core would reserve a buffer.
        process = shell.start(*arguments, "--threads", 2, preexec_fn=cap)
    _, messages = process.communicate()
    assert "Traceback" not in messages, messages
    return process.returncode, messages


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def workbook(path, rows, stray=None):
    with Workbook(path) as book:
        sheet = book.add_worksheet("Reviews")
        for number, row in enumerate([("text", "label"), *rows]):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write(stray, "x")
    return path


@pytest.mark.parametrize(
    ("rows", "stray"),
    [(ROWS, "XFD5000"), *(([("word " * 6000, "A")] * n, None) for n in (11_000, 40_000))],
    ids=["stray", "repeated", "repeated often"],
)
def test_a_small_workbook_that_would_fill_memory_is_refused(shell, rows, stray):
    source = workbook(shell.folder / "a.xlsx", rows, stray)
    code, messages = capped(shell, 1500, "load", source)
    assert code == 1
    assert "'Reviews' has a stray cell far from the table, or one long text" in messages
    assert not shell.warehouse.path.exists()


def test_a_stray_cell_nearby_changes_nothing(warehouse, tmp_path):
    assert warehouse.load(workbook(tmp_path / "a.xlsx", ROWS, "AZ900")).documents == len(ROWS)


def test_a_packed_line_over_the_limit_is_refused_before_the_rest_is_unpacked(
    warehouse, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "DOCUMENT", limits.MEGABYTE)
    # Whoever read to the end would find the file cut off, and say that instead.
    (source := tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"a b " * 5_000_000)[:-100])
    with pytest.raises(SourceError, match="has a line over the limit"):
        warehouse.load(source)


@pytest.mark.parametrize("clause", ["alpha beta gamma w{} ", "比赛结束，第{}名"])
def test_a_huge_document_is_counted_and_searched_for_phrases(shell, clause):
    text = "".join(clause.format(number % 50_000) for number in range(250_000))
    source = write_csv(shell.folder / "a.csv", [("text", "label"), (text, "A"), *ROWS])
    assert capped(shell, 1500, "load", source)[0] == 0
    assert shell.warehouse.query("select max(count) from terms").rows == [(250_000,)]
    assert capped(shell, 1500, "top", "--phrases")[0] == 0


def test_a_phrase_is_found_anywhere_in_a_long_clause(warehouse):
    filler = [f"w{number}" for number in range(700)]
    texts = [" ".join([*filler[:at], "red hot pan", *filler[at:]]) for at in (0, 98, 99, 100, 700)]
    warehouse.load([*((text, "A") for text in texts), ("red pan hot", "B")])
    assert warehouse.term("red hot pan").column("n11") == [5, 0]


def test_a_huge_token_widens_no_table_and_breaks_no_passage(shell):
    shell.warehouse.load([("x" * 2**20 + " hello", "A"), *ROWS])
    table = shell.run("top").stdout
    assert "xxx… (1,048,576 characters)" in table
    assert len(table) < 3000
    assert "x" * 2**20 in shell.run("top", "--format", "csv").stdout
    assert shell.warehouse.report(shell.folder / "r.html")


def test_a_result_larger_than_memory_is_written(shell, example):
    sql = "select range as number, repeat('x', 2000) || range as text from range(400000)"
    assert capped(shell, 600, "query", sql, "-o", "/dev/null", "--format", "jsonl")[0] == 0


@pytest.mark.parametrize("form", ["csv", "tsv", "json", "jsonl", "markdown", "table"])
def test_every_format_has_the_rows_that_follow_the_first(shell, example, form):
    size = 2 * result.FIRST_ROWS + 1
    lines = shell.run("query", f"from range({size})", "--format", form).stdout.splitlines()
    numbers = ["".join(filter(str.isdigit, line)) for line in lines]
    assert [int(each) for each in numbers if each] == list(range(size))


def test_kept_columns_and_skipped_rows_stay_in_step_when_they_stream(shell, example):
    rows = [(f"{'美国' if n % 3 else '健康'} {n}", n, n % 2) for n in range(3 * result.FIRST_ROWS)]
    source = write_csv(shell.folder / "new.csv", [("text", "number", "odd"), *rows])
    options = "--text-column", "text", "--keep-columns", "--where", "odd=1", "-o", "out.csv"
    assert "Skipped 7,500 (not matched" in shell.run("classify", source, *options).stderr
    with (shell.folder / "out.csv").open(encoding="utf-8-sig") as file:
        found = [(int(row["number"]), row["class"]) for row in csv.DictReader(file)]
    assert found == [(n, "C2" if n % 3 else "C1") for _, n, odd in rows if odd]


def test_a_result_is_whole_unless_it_streams_and_then_lets_go_at_its_end(example):
    size = result.FIRST_ROWS + 7
    assert len(example.query(f"from range({size})").rows) == size
    streamed = Warehouse(example.path, stream=True, wait=0).query(f"from range({size})")
    assert [row["range"] for row in streamed] == list(range(size))
    assert example.remove("C1/0").removed == 1


@pytest.mark.parametrize(
    "count",
    [len, lambda r: len(r.df()), lambda r: len(r.column("range")), lambda r: r[-1]["range"] + 1],
)
def test_a_streamed_result_never_passes_for_its_first_rows(example, count):
    size = result.FIRST_ROWS + 7
    ask = partial(Warehouse(example.path, stream=True).query, f"from range({size})")
    streamed = ask()
    assert count(streamed) == len(list(streamed)) == size
    streamed = ask()
    assert sum(1 for _ in streamed) == size
    with pytest.raises(SqlfsError, match="streamed already"):
        count(streamed)


def test_a_low_limit_takes_one_thread_and_small_batches_to_the_same_result(tmp_path):
    rows = topical(6000)
    tight, roomy = (
        Warehouse(tmp_path / "a", threads=8, memory_limit="100MB"),
        Warehouse(tmp_path / "b"),
    )
    for each in tight, roomy:
        each.load(rows)
    assert contents(tight) == contents(roomy)
    assert tight.query("select current_setting('threads')").rows == [(1,)]


@pytest.mark.parametrize(("given", "wanted"), [(None, [1200, 2400, 3000]), ("1000MiB", [1000] * 3)])
def test_only_a_limit_that_was_not_given_follows_the_input(example, given, wanted):
    sql = "select parse_formatted_bytes(current_setting('memory_limit')) / 1048576"
    found = []
    with Warehouse(example.path, threads=2, memory_limit=given)._storage.reading() as db:
        db.ceiling = db.ceiling and 2**40
        for characters, longest in (0, 0), (10**9, 1000), (2 * 10**7, 2 * 10**7):
            memory.follow_input(db, characters, longest)
            found.append(db.value(sql))
    assert found == pytest.approx(wanted, rel=0.1)
