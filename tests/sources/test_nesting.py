import json

import duckdb
import pytest

from sqlfs.errors import SourceError
from sqlfs.settings import Layout


@pytest.fixture
def export(write, pairs):
    """The pairs as Label Studio exports them."""
    tasks = [
        {"id": n, "data": {"text": text}, "annotations": [{"result": [{"choices": [label]}]}]}
        for n, (text, label) in enumerate(pairs)
    ]
    return write("a.json", json.dumps(tasks))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"text_columns": ("data",), "class_column": "id"},
        {"text_columns": ("data.text",), "class_column": "annotations"},
        {"text_columns": ("data.txet",)},
    ],
)
def test_objects_are_refused_with_the_paths_into_them(read, export, options):
    with pytest.raises(SourceError, match=r"'data\.text', 'annotations\.0\.result\.0\.choices'"):
        read(export, **options)


@pytest.mark.parametrize("path", ["annotations.0.result.0.choices", "Annotations.result.choices"])
def test_a_column_may_be_a_path(read, export, pairs, path):
    layout = {"text_columns": ("data.text",), "class_column": path}
    assert read(export, **layout).pairs == pairs
    assert read(export, remembered=Layout(**layout)).pairs == pairs


def test_a_path_reaches_into_a_struct(read, tmp_path):
    rows = "select {'body': 'w' || range, 'lang': range % 2} as post, 'A' as label from range(3)"
    duckdb.sql(rows).write_parquet(path := str(tmp_path / "a.parquet"))
    assert read(path, text_columns=("post.body",), where=(("post.lang", "1"),)).texts == ["w1"]


def test_keys_that_come_late_keep_their_values_beside_a_path(read, write):
    records = [{"a": {"b": "x"}, "label": "A"}] * 1001 + [{"late": "z", "label": "B"}]
    path = write("a.jsonl", "\n".join(map(json.dumps, records)))
    last = read(path, text_columns=("a.b",)).documents[-1]
    assert (last.text, last.label, last.meta) == ("", "B", {"late": "z"})


def test_a_list_of_paragraphs_is_one_text(read, write):
    path = write("a.json", json.dumps([{"text": ["one\ntwo", "three"], "label": "A"}]))
    assert read(path).texts == ["one\ntwo\nthree"]


def test_nesting_that_only_just_parses_is_refused(read, write):
    deep = '{"a": [' * 600 + "1" + "]}" * 600
    with pytest.raises(SourceError, match="nested too deeply"):
        read(write("a.json", f'[{{"text": "x", "label": "A", "more": {deep}}}]'))
