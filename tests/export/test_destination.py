import pytest

from sqlfs import SqlfsError, UsageError
from sqlfs.export.naming import safe_names


def test_an_export_replaces_its_own_files_until_they_are_edited(pets, tmp_path):
    for _ in range(2):
        pets.export(tmp_path, format="lists")
    (tmp_path / "猫.txt").write_text("edited")
    with pytest.raises(SqlfsError, match="--force"):
        pets.export(tmp_path, format="lists")
    pets.export(tmp_path, format="lists", force=True)
    assert (tmp_path / "猫.txt").read_text(encoding="utf-8").startswith("喵")


def test_one_foreign_file_stops_the_whole_set(pets, tmp_path):
    (tmp_path / "猫.txt").write_text("mine")
    with pytest.raises(SqlfsError, match="--force"):
        pets.export(tmp_path, format="lists")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("command", ["export", "report"])
def test_not_even_force_replaces_the_warehouse(example, tmp_path, command):
    (tmp_path / "alias.duckdb").symlink_to(example.path)
    for path in example.path, tmp_path / "alias.duckdb", tmp_path / "new/../w.duckdb":
        with pytest.raises(UsageError, match="the warehouse itself"):
            getattr(example, command)(path, force=True)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.csv", {}, "Add --format"),
        ("out.xlsx", {"with_text": True}, "--with-text does not apply"),
        ("out.xlsx", {"metric": ["ig", "mi"]}, "one metric"),
        ("out.zip", {}, "--snapshot"),
        ("out.duckdb", {"relations": "nothing"}, "Unknown relation"),
    ],
)
def test_options_that_cannot_work_write_nothing(pets, tmp_path, name, options, message):
    with pytest.raises(UsageError, match=message):
        pets.export(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_safe_names_are_short_distinct_and_plain():
    names = ["../x", "a/b", "A:B", "NUL", "体育", "x" * 40, "x" * 41]
    safe = ["_._x", "a_b", "A_B~2", "_NUL", "体育", "x" * 26, "x" * 26 + "~2"]
    assert list(safe_names(names, 31).values()) == safe


def test_an_emoji_counts_twice_and_is_never_cut_in_half():
    assert list(safe_names(["a" + "😀" * 30], 31).values()) == ["a" + "😀" * 12]


@pytest.mark.parametrize(("command", "options"), [("export", {"format": "wide"}), ("report", {})])
def test_another_warehouse_takes_force_and_its_parts_are_never_written(
    pets, example, tmp_path, command, options
):
    write = getattr(pets, command)
    with pytest.raises(SqlfsError, match="--force"):
        write(example.path, **options)
    (tmp_path / "tables").mkdir()
    (tmp_path / "sqlfs.json").touch()
    for name in "w.duckdb.wal", "sqlfs.json", "tables/terms-0/new":
        with pytest.raises(UsageError, match="Name another file"):
            write(tmp_path / name, force=True, **options)
    assert example.info()


def test_a_snapshot_with_edits_in_its_log_is_no_longer_ours(pets, tmp_path):
    pets.export(tmp_path / "bi.duckdb", relations="classes", metric="chi2")
    (tmp_path / "bi.duckdb.wal").write_bytes(b"an analyst's table")
    with pytest.raises(SqlfsError, match="--force"):
        pets.export(tmp_path / "bi.duckdb", relations="classes", metric="chi2")
