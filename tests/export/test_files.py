"""Exports for spreadsheets and other programs."""

import csv
import json
import re
from zipfile import ZipFile

import duckdb
import openpyxl
import pytest

from sqlfs import SqlfsError, UsageError
from sqlfs.export import matrices


def cells(path, **how):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **how))


def test_parquet_is_a_file_per_relation_without_text(pets, tmp_path):
    written = pets.export(tmp_path, format="parquet").column("file")
    held = {file: duckdb.read_parquet(file).fetchall() for file in written}
    assert sorted(held[str(tmp_path / "classes.parquet")]) == [("狗", 4, 0.5), ("猫", 4, 0.5)]
    assert "Secret" not in str(held)


def test_any_relation_can_be_named_and_still_holds_no_text(pets, tmp_path):
    pets.export(tmp_path, format="csv", relations=["contingency", "documents"], metric="chi2")
    assert ["鱼", "狗", "0", "2", "4", "2"] in [r[:6] for r in cells(tmp_path / "contingency.csv")]
    assert cells(tmp_path / "documents.csv")[0] == ["doc", "name", "class"]


@pytest.mark.parametrize(
    ("verbatim", "start", "formula"), [(False, "\ufeffclass", "'=cmd()"), (True, "class", "=cmd()")]
)
def test_csv_is_for_a_spreadsheet_unless_verbatim(hostile, tmp_path, verbatim, start, formula):
    hostile.export(tmp_path, format="csv", relations="classes", metric="chi2", verbatim=verbatim)
    assert (tmp_path / "classes.csv").read_text(encoding="utf-8").startswith(start)
    assert {formula, "中文"} <= {row[0] for row in cells(tmp_path / "classes.csv")}


def test_a_workbook_has_a_sheet_per_class_and_no_formula(hostile, tmp_path):
    hostile.export(tmp_path / "terms.xlsx")
    book = openpyxl.load_workbook(tmp_path / "terms.xlsx")
    sheets = {name: sheet for name, _, _, sheet in list(book["classes"].values)[1:]}
    assert book.sheetnames[1:] == list(sheets.values())
    assert len(sheets) == 9
    for name in "=cmd()", "a/b", "A/B", "classes", "中文":
        assert list(book[sheets[name]].values)[1][:7] == (1, name, 18, 2, 0, 0, 16)
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


def test_lists_are_term_tab_score(pets, tmp_path):
    pets.export(tmp_path, format="lists", metric="df", top=2)
    assert (tmp_path / "狗.txt").read_text(encoding="utf-8") == "汪\t1.0\n跑\t0.5\n"


def test_a_class_names_one_file_inside_the_folder_and_never_drives_the_terminal(hostile, shell):
    done = shell.run("export", "--db", hostile.path, "--format", "lists", "-o", "out/lists")
    files = list(shell.folder.rglob("*.txt"))
    assert {file.parent for file in files} == {shell.folder / "out" / "lists"}
    assert len({file.name.casefold() for file in files}) == 9
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(("values", "expected"), [("counts", 2), ("vectors", 2.1972245773)])
def test_libsvm_numbers_stand_for_the_listed_features(example, tmp_path, values, expected):
    datasets = pytest.importorskip("sklearn.datasets")
    example.select(top=6, weighting="tfidf")
    example.export(tmp_path / "m.libsvm", values=values)
    matrix, labels = datasets.load_svmlight_file(str(tmp_path / "m.libsvm"), zero_based=False)
    terms = [row[1] for row in cells(tmp_path / "m.libsvm.features.tsv", delimiter="\t")[1:]]
    names = [row[1] for row in cells(tmp_path / "m.libsvm.documents.tsv", delimiter="\t")[1:]]
    assert list(labels) == [0, 0, 0, 1, 1, 1]
    assert matrix[names.index("C1/2"), terms.index("健康")] == pytest.approx(expected)


def test_a_wide_file_has_a_row_per_term_and_a_column_per_document(example, tmp_path):
    example.export(tmp_path / "wide.csv", format="wide", top=1)
    assert cells(tmp_path / "wide.csv") == [
        ["term", "C1/0", "C1/1", "C1/2", "C2/3", "C2/4", "C2/5"],
        ["健康", "1", "0", "2", "0", "0", "0"],
    ]


def test_a_wide_file_has_a_stated_limit(pets, tmp_path, monkeypatch):
    monkeypatch.setattr(matrices, "MAX_WIDE_CELLS", 40)
    with pytest.raises(SqlfsError, match=r"6 terms by 8 documents .* holds 40 cells"):
        pets.export(tmp_path / "wide.csv", format="wide")


def test_a_superset_bundle_points_read_only_at_its_own_snapshot(pets, tmp_path):
    def bundle(snapshot):
        pets.export(tmp_path / "bundle.zip", snapshot=str(tmp_path / snapshot))
        with ZipFile(tmp_path / "bundle.zip") as packed:
            return "".join(packed.read(name).decode() for name in packed.namelist())

    one, other = bundle('新"闻.duckdb'), bundle("other.duckdb")
    address = json.loads(re.search("sqlalchemy_uri: (.*)", one)[1])
    assert address == f'duckdb:///{tmp_path.as_posix()}/新"闻.duckdb'
    assert "read_only: true" in one
    defined = set(re.findall(r"^uuid: (\S+)", one, re.M))
    assert set(re.findall(r"(?i)uuid: ([\w-]+)", one)) == defined
    assert not any(name in other for name in defined)


def test_a_superset_bundle_never_points_at_the_warehouse(pets, tmp_path):
    with pytest.raises(UsageError, match="would block loads"):
        pets.export(tmp_path / "bundle.zip", snapshot=str(pets.path))


def test_a_carriage_return_splits_no_exported_row(warehouse, tmp_path):
    warehouse.load([("red", "a\r=1+1"), ("blue", "b")])
    warehouse.export(tmp_path, format="csv", relations="classes", metric="chi2")
    warehouse.export(tmp_path / "m.svm")
    assert sorted(row[0] for row in cells(tmp_path / "classes.csv")[1:]) == ["a\r=1+1", "b"]
    assert len(cells(tmp_path / "m.svm.documents.tsv", delimiter="\t")) == 3
