import csv
import os
import tempfile
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from sqlfs import Result, SqlfsError
from sqlfs.output.spreadsheets import write_csv, write_workbook

posix = pytest.mark.skipif(os.name != "posix", reason="needs resource limits")


def limited(shell, limit, most, *arguments):
    """The exit code and the messages of a command that runs under a resource limit."""
    import resource

    process = shell.start(
        *arguments, preexec_fn=lambda: resource.setrlimit(getattr(resource, limit), (most, most))
    )
    _, messages = process.communicate()
    return process.returncode, messages


def test_formulas_get_an_apostrophe_and_numbers_do_not(tmp_path):
    live = ["=A1", "+A1", "-1+A1", "@SUM(1)", " =A1", "\n=A1", "\r1", "\t1", "＝A1", "-1\n=A1"]
    harmless = ["-1", "+1.5", "-1.5e-3", "-.5", "a=b", ""]
    write_csv(tmp_path / "out.csv", [live, harmless], verbatim=False)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [[f"'{text}" for text in live], harmless]


def test_a_number_that_a_cell_would_round_is_written_as_text(tmp_path):
    row = [10**15 - 1, 10**15 + 1, Decimal("1.10"), Decimal("0.12345678901234567"), True]
    write_workbook(tmp_path / "out.xlsx", {"s": Result(list("abcde"), [row])})
    _, found = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert found == (10**15 - 1, "1000000000000001", 1.1, "0.12345678901234567", True)


@pytest.mark.parametrize("names", ["a", "ab"])
def test_text_that_looks_like_the_workbooks_own_markup_stays_text(tmp_path, names):
    texts = ["<r>a & b</r>", "<r></r>", "one\rtwo", "_x000D_"]
    write_workbook(tmp_path / "out.xlsx", dict.fromkeys(names, Result(texts, [texts])))
    found = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_name("a", load_merged_cells=False)
        .to_python()
    )
    assert found == [texts, texts]


def test_a_text_too_long_for_a_cell_is_refused_and_leaves_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(SqlfsError, match="Row 2 has more text"):
        write_workbook(tmp_path / "out.xlsx", {"s": Result(["text"], [["😀" * 16_384]])})
    assert list(tmp_path.iterdir()) == []


@posix
def test_many_sheets_with_emoji_in_their_names_need_few_open_files(shell):
    shell.warehouse.load([(f"w{n}", f"a{'😀' * 30}{n}") for n in range(300)] * 2)
    code, messages = limited(shell, "RLIMIT_NOFILE", 256, "export", "-o", "out.xlsx")
    assert code == 0, messages
    assert len(openpyxl.load_workbook(shell.folder / "out.xlsx").sheetnames) == 301


@posix
@pytest.mark.parametrize("command", [["query", "from range(9999)"], ["top"], ["export"]])
def test_no_room_for_the_temporary_files_is_one_message(news, shell, command):
    code, messages = limited(shell, "RLIMIT_FSIZE", 4096, *command, "-o", "out.xlsx")
    assert (code, messages.count("\n")) == (1, 1), messages
    assert "TMPDIR" in messages
    assert list(shell.folder.iterdir()) == [news.path]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_no_room_for_the_workbook_is_one_message(example, shell):
    (shell.folder / "out.xlsx").symlink_to("/dev/full")
    done = shell.attempt("top", "-o", "out.xlsx")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
