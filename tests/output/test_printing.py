"""What commands print, and the files that they write with -o."""

import csv
import io
import json
import os
from decimal import Decimal

import openpyxl
import pytest
from rich.cells import cell_len

from sqlfs import Result
from sqlfs.cli.printing import Printer
from tests.corpora import write_csv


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


def test_kept_columns_come_back_in_order_and_as_text(example, shell, tmp_path):
    header = ["id", "text", "class"]
    rows = [["007", "美国, 富强", "=1+1"], ["8", "", "x"], ["9", "健康\n美国 身体", " "]]
    write_csv(tmp_path / "new.csv", rows, header)
    shell.run("classify", "new.csv", "--keep-columns", "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.reader(file))
    assert found[0] == [*header, "predicted_class", "confidence", "similarity"]
    assert [row[:4] for row in found[1:]] == [
        ["007", "美国, 富强", "'=1+1", "C2"],
        ["8", "", "x", ""],
        ["9", "健康\n美国 身体", " ", "C1"],
    ]

    example.select(method="knn")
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


def test_a_closed_pipe_ends_quietly(example, shell):
    with shell.start("query", "from range(200000)", "--format", "csv") as process:
        assert process.stdout.readline() == "range\n"
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_no_line_break_splits_a_row(tmp_path, capsys, format, delimiter):
    rows = [["a\rb", "c"], ["oil\r=1+1", "x\r"], ["one\r\ntwo", "three\nfour"]]
    Printer(format).print(Result(rows[0], rows[1:]))
    Printer(format, tmp_path / "out").print(Result(rows[0], rows[1:]))
    for text in capsys.readouterr().out, (tmp_path / "out").read_bytes().decode("utf-8-sig"):
        assert list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) == rows
        assert text.endswith('four"\n')


def test_verbatim_leaves_out_the_guard_and_the_mark(tmp_path):
    Printer(output=tmp_path / "out.csv", verbatim=True).print(Result(["=a"], [["=A1"]]))
    assert (tmp_path / "out.csv").read_bytes() == b"=a\n=A1\n"


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_json_keeps_every_column_and_every_digit(example, shell, format):
    exact, whole = "12345678901234567890.123456789", 2**100
    sql = f"select {exact} as a, {whole} as a, [{{'n': 1.10}}] as a_1, 0 / 0 as a, true as b"
    printed = shell.run("query", sql, "--format", format).stdout.strip("[]\n")
    assert printed == (
        f'{{"a": {exact}, "a_2": {whole}, "a_1": [{{"n": 1.10}}], "a_3": null, "b": true}}'
    )
    assert json.loads(printed, parse_float=Decimal)["a"] == Decimal(exact)


@pytest.mark.parametrize("ending", ["txt", "md", "csv", "tsv", "json", "jsonl", "xlsx"])
def test_a_lone_surrogate_costs_only_itself(tmp_path, ending):
    path = tmp_path / f"out.{ending}"
    Printer(output=path).print(Result(["名\udcff"], [["好\ud83d评"]]))
    if ending == "xlsx":
        assert list(openpyxl.load_workbook(path).active.values) == [("名?",), ("好?评",)]
    else:
        assert set("名好评") < set(path.read_text(encoding="utf-8"))
