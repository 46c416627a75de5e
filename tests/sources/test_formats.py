import bz2
import gzip
import io
import json
import lzma
import os
import subprocess
import sys
from datetime import date
from decimal import Decimal

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest

from sqlfs.errors import SourceError
from sqlfs.settings import Layout
from sqlfs.sources import limits


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book")
        return tmp_path / "book"

    return workbook


@pytest.mark.parametrize(
    "dump",
    [
        json.dumps,
        lambda records: json.dumps(records, indent=2),
        lambda records: json.dumps({"version": 1, "data": records}),
        lambda records: json.dumps({"data": records}, indent=2),
        lambda records: "\n".join(map(json.dumps, records)),
    ],
)
def test_json_in_its_usual_shapes(read, write, pairs, dump):
    records = [{"text": text, "label": label} for text, label in pairs]
    assert read(write("a.json", dump(records))).pairs == pairs


def test_json_values_become_clean_text(read, write):
    content = '{"label": 1.10}\n{"text": "a\\u0000b\\ud800", "label": ["x"], "n": [1]}\n'
    result = read(write("a.jsonl", content))
    assert result.pairs == [("", "1.10"), ("ab\ufffd", "x")]
    assert result.documents[1].meta == {"n": "[1]"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a", "lab', "not valid JSON"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_json_line_is_named(read, write, line, message):
    with pytest.raises(SourceError, match=f"a.jsonl:2 .*{message}"):
        read(write("a.jsonl", f'{{"text": "a", "label": "x"}}\n{line}\n'))


def test_fasttext_lines_have_their_labels_anywhere(read, write):
    path = write("a.txt", "__label__A one, two\nthree __label__B\n__label__A __label__B both\n")
    assert read(path).pairs == [("one, two", "A"), ("three", "B"), ("both", ("A", "B"))]


def test_workbook_cells_are_shown_as_text_and_kept_native(read, workbook):
    rows = [[], [None, "text", "label", "day"], [None, "words", 1.0, date(2024, 1, 2)]]
    (document,) = read(workbook(data=rows), keep_cells=True).documents
    assert (document.name, document.label, document.meta) == ("book:3", "1", {"day": "2024-01-02"})
    assert document.cells["day"] == date(2024, 1, 2)


def test_a_sheet_is_chosen_only_when_the_choice_is_clear(read, workbook, pairs):
    rows = [("text", "label"), *pairs]
    assert read(workbook(notes=[["Read me"]], data=rows)).pairs == pairs
    path = workbook(jan=rows[:2], feb=rows)
    with pytest.raises(SourceError, match="--sheet one of 'jan', 'feb'"):
        read(path)
    assert read(path, sheet="FEB").pairs == pairs
    assert read(path, remembered=Layout(sheet="feb")).pairs == pairs


def test_a_parquet_path_is_not_a_glob(read, tmp_path):
    for name, text in ("d1.parquet", "wrong"), ("d[1].parquet", "right"):
        row = f"select '{text}' as text, 1.1::float as label, now() as seen"
        duckdb.sql(row).write_parquet(str(tmp_path / name))
    assert read(tmp_path / "d[1].parquet").pairs == [("right", "1.1")]


def test_another_database_is_queried_and_never_changed(read, tmp_path):
    path = tmp_path / "other.db"
    with duckdb.connect(path) as connection:
        connection.execute(
            "create table t as select 'w' || range as text, 'A' as label from range(5000)"
        )
    assert read(path, query="from t where text = 'w7'; -- one").pairs == [("w7", "A")]
    for query in "delete from t", "from nowhere":
        with pytest.raises(SourceError):
            read(path, query=query)
    assert read(path, remembered=Layout(query="from nowhere")).names[-1] == "other.db:5000"


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_standard_input_is_known_by_content(read, monkeypatch, body, pairs, module):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(module.compress(body.encode()))))
    assert read("-").pairs == pairs


def test_a_cut_off_or_huge_compressed_file_is_refused(read, write, body, monkeypatch):
    packed = gzip.compress(body.encode())
    with pytest.raises(SourceError, match="cannot be read"):
        read(write("a.csv.gz", packed[:-20]))
    monkeypatch.setattr(limits, "UNPACKED", 10)
    with pytest.raises(SourceError, match="over the limit"):
        read(write("a.csv.gz", packed))


def test_frames_and_lists_keep_every_item(read):
    frame = pd.DataFrame({"text": ["a", None, None], "label": [1, 2, None]})
    result = read(frame, ["", "b"], [("c", "C")], labelled=False)
    assert result.pairs == [("a", "1"), ("", "2"), ("", None), ("", None), ("b", None), ("c", "C")]
    assert result.names[2:5] == ["frame:3", "text:1", "text:2"]


def test_a_missing_path_is_refused_before_anything_is_read(read, write):
    with pytest.raises(SourceError, match="nowhere"):
        read(write("broken.csv", "x"), "nowhere")


def test_reading_imports_no_heavy_library(tmp_path):
    path = str(tmp_path / "a.parquet")
    duckdb.sql("select 'a' as text, 'A' as label").write_parquet(path)
    script = (
        "import sys; from sqlfs.sources.reader import Reader, Reading;"
        "list(Reader([sys.argv[1]], Reading()));"
        "assert not {'pandas', 'numpy', 'pyarrow', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "values", "table", "records"])
@pytest.mark.parametrize("index", [[7, 3, 9, 1], list("abcd")])
def test_json_as_pandas_writes_it(read, write, pairs, orient, index):
    frame = pd.DataFrame(pairs, index, ["text", "label"])
    assert read(write("a.json", frame.to_json(orient=orient))).pairs == pairs


def test_json_may_hold_columns_or_rows_as_arrays(read, write, pairs):
    texts, labels = zip(*pairs, strict=True)
    assert read(write("a.json", json.dumps({"text": texts, "label": labels}))).pairs == pairs
    assert read(write("a.jsonl", "\n".join(map(json.dumps, pairs)))).pairs == pairs


def test_json_of_an_unclear_shape_is_refused(read, write):
    part = [{"text": "a", "label": "A"}]
    with pytest.raises(SourceError, match="the arrays 'train', 'test'"):
        read(write("a.json", json.dumps({"train": part, "test": part})))


def test_kept_json_numbers_stay_numbers(read, write):
    content = '{"text": "a\\ud800", "label": 1.10, "n": 3, "x": 0.0000001, "y": NaN}'
    (document,) = read(write("a.json", content), keep_cells=True).documents
    assert (document.label, document.meta) == ("1.10", {"n": "3", "x": "0.0000001"})
    wanted = {"text": "a\ufffd", "label": Decimal("1.10"), "n": 3, "x": Decimal("1e-7"), "y": None}
    assert repr(document.cells) == repr(wanted)


@pytest.mark.parametrize(
    "missing",
    [
        None,
        float("nan"),
        np.float32("nan"),
        Decimal("nan"),
        pd.NA,
        pd.NaT,
        np.datetime64("NaT", "s"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("kind", [list, lambda rows: pd.DataFrame(rows, columns=["text", "label"])])
def test_a_missing_value_is_no_class_and_no_text(read, missing, kind):
    result = read(kind([("a", missing), (missing, "A"), (["b", missing], [missing, "B"])]))
    assert result.pairs == [("", "A"), ("b", "B")]
    assert [reason for _, reason in result.skipped] == ["no class"]


def test_nan_in_a_file_is_no_class(read, write, tmp_path):
    rows = "from (values ('a', 'nan'::float), ('b', 1)) as t(text, label)"
    duckdb.sql(rows).write_parquet(str(tmp_path / "a.parquet"))
    lines = write("a.jsonl", '{"text": "a", "label": NaN}\n{"text": "b", "label": 1}\n')
    assert read(tmp_path / "a.parquet", lines).pairs == [("b", "1")] * 2


def test_lone_surrogates_in_memory_are_replaced(read):
    (document,) = read([("a\ud800", "b\udc00")], keep_cells=True).documents
    assert (document.text, document.label) == ("a\ufffd", "b\ufffd")
    assert document.cells == {"text": "a\ufffd"}


def test_a_table_whose_name_is_not_unicode_is_read(read, write, tmp_path):
    duckdb.sql("select 'a' as text, 'A' as label").write_parquet(str(tmp_path / "a"))
    path = write(os.fsdecode("评论数据.parquet".encode("gbk")), (tmp_path / "a").read_bytes())
    assert read(path).names == ["评论数据.parquet:1"]


def test_an_error_cell_is_no_text_and_no_class(read, workbook):
    rows = [("text", "label", "note"), ("#NAME?", "A"), ("b", "#N/A"), ("c", "C", "#DIV/0!")]
    path = workbook(data=rows)
    with pytest.raises(SourceError, match=r"book:2 has the spreadsheet error #NAME\?; book:3"):
        read(path)
    result = read(path, skip_bad=True)
    assert result.skipped == [("book:2", "error cell"), ("book:3", "error cell")]
    assert [document.meta for document in result.documents] == [{"note": "#DIV/0!"}]
