import os
import shlex
import subprocess
import sys

import pytest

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
        (["classify", "--text", "a", "--folds", "2"], 2, "--folds"),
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


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_only(shell, tmp_path):
    write_csv(tmp_path / "a.csv", [("a", "A"), ("b", "B")])
    screen, terminal = os.openpty()
    shell.start("load", "a.csv", stderr=terminal).communicate()
    assert "Reading: 2 documents" in os.read(screen, 9999).decode()
    assert "Reading" not in shell.run("load", "a.csv", "--replace").stderr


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
    heavy = {"numpy", "pandas", "pyarrow", "jieba", "jinja2", "pyspark", "sqlglot"}
    heavy -= {"numpy"} if arguments[0] == "load" else set()
    assert "duckdb" in imported
    assert not imported & (heavy | also_unwanted)
