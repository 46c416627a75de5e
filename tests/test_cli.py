import csv
import io
import json
import os
import shlex
import subprocess
import sys

import openpyxl
import pytest
from rich.cells import cell_len

from tests.corpora import write_csv


def test_the_demo_runs_twice_and_its_suggestions_work(shell):
    first, second = shell.run("demo"), shell.run("demo")
    assert first.stdout == second.stdout
    assert first.stdout.splitlines()[-1].startswith("体育")
    assert not shell.warehouse.path.exists()
    for line in first.stderr.splitlines():
        if line.endswith("demo.duckdb"):
            shell.run(*shlex.split(line)[1:])


def test_the_demo_leaves_another_warehouse_alone(example, shell):
    assert "other documents" in shell.attempt("demo", "--db", example.path).stderr


@pytest.mark.parametrize(
    ("arguments", "code", "naming"),
    [
        (["top", "--metric", "chi3"], 2, "chi2"),
        (["top", "--top", "0"], 2, "--top"),
        (["top", "--format", "xml"], 2, "markdown"),
        (["top", "-o", "w.duckdb"], 2, "write over"),
        (["info", "--memory-limit", "lots"], 2, "2GB"),
        (["classify"], 2, "--text"),
        (["load", "nowhere", "--append"], 1, "nowhere"),
        (["query", "from nothing"], 1, "nothing"),
        (["query", "--file", "missing.sql"], 1, "missing.sql"),
    ],
)
def test_an_error_is_short_and_has_its_exit_code(example, shell, arguments, code, naming):
    done = shell.attempt(*arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert naming in done.stderr
    assert done.stderr.count("\n") <= 2


def test_every_format_carries_the_same_rows(example, shell):
    def printed(format):
        sql = "select $word as 词, 1 / 3 as x, null as nothing"
        return shell.run("query", sql, "-p", "word", 'a,"|\t好', "--format", format).stdout

    row = {"词": 'a,"|\t好', "x": 1 / 3, "nothing": None}
    assert json.loads(printed("json")) == [json.loads(printed("jsonl"))] == [row]
    assert "好" in printed("json")
    for format, delimiter in ("csv", ","), ("tsv", "\t"):
        (found,) = csv.DictReader(io.StringIO(printed(format)), delimiter=delimiter)
        assert found == row | {"x": repr(1 / 3), "nothing": ""}
    assert printed("markdown").splitlines()[2] == r'| a,"\|\\t好 | 0.3333 |  |'


def test_chinese_columns_line_up(news, shell):
    assert len({cell_len(line) for line in shell.run("top").stdout.splitlines()}) == 1


def test_evaluate_as_json_is_one_object(example, shell, originals):
    result = shell.json("evaluate", originals / "corpus")
    figures = {"documents": 6, "unclassified": 0, "accuracy": 1, "baseline": 0.5, "macro_f1": 1}
    assert result.items() >= (figures | {"overlap": 6}).items()
    assert result["classes"][0] == {
        "class": "C1",
        "documents": 3,
        "precision": 1,
        "recall": 1,
        "f1": 1,
    }
    assert result["confusion"][0] == {"true_class": "C1", "class": "C1", "documents": 3}


def test_kept_columns_come_back_unchanged_and_in_order(example, shell, tmp_path):
    header = ["id", "text", "class"]
    rows = [["007", "美国, 富强", "=1+1"], ["8", "", "x"], ["9", "健康\n美国 身体", " "]]
    write_csv(tmp_path / "new.csv", rows, header)
    shell.run("classify", "new.csv", "--keep-columns", "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.reader(file))
    assert found[0] == [*header, "predicted_class", "confidence", "similarity"]
    assert [row[:4] for row in found[1:]] == [
        [*r, c] for r, c in zip(rows, ["C2", "", "C1"], strict=True)
    ]

    shell.run("classify", "new.csv", "--keep-columns", "--min-confidence", 0.99, "-o", "out.xlsx")
    cells = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2))
    assert [(cell.value, cell.data_type) for cell in cells[0][:3]] == [
        (text, "s") for text in rows[0]
    ]
    assert [row[3].value for row in cells] == ["C2", None, None]
    assert "write over" in shell.attempt("classify", "new.csv", "-o", "new.csv").stderr


def test_a_csv_file_holds_no_live_formula(example, shell, tmp_path):
    shell.run("query", "select '=cmd()' as a, '-1' as b, -2 as c, '好' as d", "-o", "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == "\ufeffa,b,c,d\n'=cmd(),-1,-2,好\n".encode()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_escape_sequences_never_reach_a_terminal(shell, format):
    shell.warehouse.load([("a", "\x1b[2J\x9b"), ("b", "B")])
    screen, terminal = os.openpty()
    shell.start("top", "--format", format, stdout=terminal).communicate()
    shown = os.read(screen, 9999).decode()
    assert "[2J" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_only(shell, tmp_path):
    write_csv(tmp_path / "a.csv", [("a", "A"), ("b", "B")])
    screen, terminal = os.openpty()
    shell.start("load", "a.csv", stderr=terminal).communicate()
    assert "Reading: 2 documents" in os.read(screen, 9999).decode()
    assert "Reading" not in shell.run("load", "a.csv", "--replace").stderr


def test_a_closed_pipe_ends_quietly(example, shell):
    with shell.start("query", "from range(200000)", "--format", "csv") as process:
        assert process.stdout.readline() == "range\n"
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.parametrize(
    ("arguments", "also_unwanted"),
    [
        (["top"], {"rjieba", "bs4", "arro3"}),
        (["classify", "--text", "美国"], {"bs4"}),
        (["load", "a.csv", "--replace"], {"rjieba"}),
    ],
)
def test_a_command_imports_only_what_it_needs(example, tmp_path, arguments, also_unwanted):
    write_csv(tmp_path / "a.csv", [("a", "A"), ("b", "B")])
    command = [sys.executable, "-X", "importtime", "-m", "sqlfs", *arguments, "--db", example.path]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    heavy = {"numpy", "pandas", "pyarrow", "jieba", "jinja2", "pyspark", "sqlglot", "pydantic"}
    assert "duckdb" in imported
    assert not imported & (heavy | also_unwanted)
