import subprocess

import duckdb
import pytest

from sqlfs import SqlfsError, Warehouse

#: Opens the snapshot again and again until a file appears, and prints each state that it meets.
POLLER = """
import os, sys, time, duckdb
states = set()
while True:
    is_last = os.path.exists(sys.argv[2])
    with duckdb.connect(sys.argv[1], read_only=True) as db:
        state = db.execute('''select
            (select documents from snapshot_info), (select sum(docs) from classes),
            (select count(*) from documents), (select max(n11 + n10 + n01 + n00) from top_terms)
        ''').fetchone()
    if state not in states:
        print(*state, flush=True)
    states.add(state)
    if is_last:
        break
    time.sleep(0.02)
"""


def rows(path, sql):
    with duckdb.connect(path, read_only=True) as db:
        return db.sql(sql).fetchall()


def everything(path):
    return str([rows(path, f"from {name}") for (name,) in rows(path, "show tables")])


@pytest.fixture(scope="module")
def exported(pets, tmp_path_factory):
    path = tmp_path_factory.mktemp("snapshot") / "bi.duckdb"
    pets.export(path)
    return path


def test_a_snapshot_holds_no_text_meta_or_path(exported, pets):
    held = everything(exported)
    assert "骨头" in held
    for private in "Secret", "Owner Li", str(pets.path.parent):
        assert private not in held


def test_text_and_meta_go_out_when_asked_for(pets, tmp_path):
    pets.export(tmp_path / "bi.duckdb", with_text=True, metric="ig")
    first = "select text, meta from documents order by doc limit 1"
    assert rows(tmp_path / "bi.duckdb", first) == [("喵 鱼 鱼 A Secret", {"owner": "Owner Li"})]


def test_a_snapshot_is_plain_tables_with_comments(exported):
    assert rows(exported, "from duckdb_views() where not internal") == []
    assert rows(exported, "from duckdb_columns() where not internal and comment is null") == []
    counts = "select n11, n10, n01, n00 from top_terms where metric = 'mi' and term = '骨头'"
    assert rows(exported, counts) == [(2, 1, 2, 3)]
    rates = "select class, rate, relative_rate from heat_map where term = '骨头' order by class"
    assert rows(exported, rates) == [("狗", 0.5, 1), ("猫", 0.25, 0.5)]


def test_rankings_are_the_warehouses_cut_at_a_rank(news, tmp_path):
    news.export(tmp_path / "bi.duckdb", top=7, metric=["chi2", "pmi", "df", "ig", "mi_avg"])
    ranking = """
        select metric, class, rank, term, round(score, 9) from top_terms
        where rank <= 7 and metric in ('chi2', 'pmi', 'df', 'ig', 'mi_avg') order by all
    """
    assert rows(tmp_path / "bi.duckdb", ranking) == news.query(ranking).rows
    assert rows(tmp_path / "bi.duckdb", "select max(rank) from top_terms") == [(7,)]


def test_a_snapshot_does_not_pass_for_a_warehouse(exported):
    with pytest.raises(SqlfsError, match="not a sqlfs warehouse"):
        Warehouse(exported).info()


def test_a_stale_log_goes_with_the_file_that_it_belonged_to(pets, tmp_path):
    log = tmp_path / "bi.duckdb.wal"
    log.write_bytes(b"left by a crash")
    pets.export(tmp_path / "bi.duckdb", relations="classes", metric="chi2")
    assert not log.exists()


def test_a_failed_export_leaves_the_old_snapshot(pets, tmp_path):
    pets.export(tmp_path / "bi.duckdb", relations="classes", metric="chi2")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(SqlfsError, match="Unknown metric"):
        pets.export(tmp_path / "bi.duckdb", metric="nonsense")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_a_polling_client_meets_no_error_and_no_partial_state(example, tmp_path, client):
    path, stop = tmp_path / "bi.duckdb", tmp_path / "stop"
    few = {"metric": "chi2", "relations": ["classes", "documents"]}
    example.export(path, **few)
    with subprocess.Popen([client, "-c", POLLER, path, stop], stdout=subprocess.PIPE) as poller:
        try:
            states = [poller.stdout.readline().split()]
            for number in range(20):
                example.load([(f"健康 {number}", "C1")], append=True)
                example.export(path, **few)
        finally:
            stop.touch()
        states += map(bytes.split, poller.stdout)
    assert poller.returncode == 0
    assert all(len(set(state)) == 1 for state in states)
    assert (states[0], states[-1]) == ([b"6"] * 4, [b"26"] * 4)


def test_a_warehouse_exports_as_one_that_classifies(pets, tmp_path):
    copy = Warehouse(tmp_path / "copy.duckdb")
    pets.export(copy.path, format="warehouse")
    assert copy.classify(text="汪 骨头").rows == pets.classify(text="汪 骨头").rows
    assert copy.query("from evaluations").rows == pets.query("from evaluations").rows
    assert not any(row[-1] for row in copy.check().rows)
    with pytest.raises(SqlfsError, match="--force"):
        pets.export(copy.path)
