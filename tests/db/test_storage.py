"""A warehouse is whole whatever happens to a command, and whoever else has it open."""

import json
import os
import signal
import subprocess
import sys
from itertools import chain

import pandas as pd
import pytest

from sqlfs import SqlfsError, Warehouse
from sqlfs.db import schema
from tests.conftest import INTERRUPTED, edit
from tests.corpora import contents, loaded, topical, write_csv

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    """A source large enough that DuckDB writes to the file before it commits, and its contents."""
    path = write_csv(tmp_path_factory.mktemp("big") / "big.csv", topical(9000, length=40))
    with loaded(path) as warehouse:
        return path, contents(warehouse)


@posix_only
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT] if os.name == "posix" else [])
@pytest.mark.parametrize(
    "step", ["load/count_terms", "schema/5_vectors/internal.postings", "load/skipped_summary"]
)
def test_a_load_stopped_at_a_step_leaves_the_old_state_or_the_new(example, big, number, step):
    old, (source, new) = contents(example), big
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), step]
    done = subprocess.run(
        [*command, "load", source, "--replace", "--db", example.path],
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    assert contents(example) == (new if step == "load/skipped_summary" else old)
    assert example.load([("a", "A"), ("b", "B")], replace=True).documents == 2


def load_within(limit, source, warehouse, handler):
    """Load, in a process whose files may have so many bytes."""
    setup = (
        f"import resource as r, signal as s; r.setrlimit(r.RLIMIT_FSIZE, ({limit}, {limit}));"
        f"r.setrlimit(r.RLIMIT_CORE, (0, 0)); s.signal(s.SIGXFSZ, s.{handler});"
        "from sqlfs.__main__ import main; main()"
    )
    command = [sys.executable, "-c", setup, "load", source, "--replace", "--db", warehouse.path]
    return subprocess.run(command, capture_output=True, text=True)


@posix_only
@pytest.mark.parametrize("growth", [1, 600_000])
def test_a_load_killed_as_it_writes_leaves_the_old_state_or_the_new(example, big, growth):
    """Once a file is to grow past the limit, the system kills the process inside that write."""
    old, (source, new) = contents(example), big
    limit = example.path.stat().st_size + growth
    assert load_within(limit, source, example, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert contents(example) in (old, new)


@posix_only
@pytest.mark.parametrize("handler", ["SIG_DFL", "SIG_IGN"])
@pytest.mark.parametrize("limit", [300_000, 6_000_000])
def test_a_first_load_that_cannot_write_it_all_leaves_no_warehouse(warehouse, big, limit, handler):
    """It is killed or, with the signal ignored, gets an error as on a full disk."""
    done = load_within(limit, big[0], warehouse, handler)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    with pytest.raises(SqlfsError, match="no warehouse"):
        warehouse.info()


@pytest.mark.parametrize("threads", [1, 4])
def test_a_first_load_gives_what_a_replacing_one_does(tmp_path, example, big, threads):
    """Only the first has no transaction, and builds the model's parts side by side."""
    first = Warehouse(tmp_path / "first.duckdb", threads=threads)
    first.load(big[0])
    example.load(big[0], replace=True)
    assert contents(first) == contents(example)
    assert set(first.check().column("faults")) == {0}
    assert not list(tmp_path.glob("*.wal"))


def test_a_first_load_that_fails_beside_the_fit_leaves_no_file(tmp_path, big, monkeypatch):
    monkeypatch.setattr(schema, "publish", lambda db: db.query("from nowhere"))
    with pytest.raises(SqlfsError, match="nowhere"):
        Warehouse(tmp_path / "w" / "first.duckdb", threads=2).load(big[0])
    assert not list((tmp_path / "w").iterdir())


@posix_only
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT] if os.name == "posix" else [])
@pytest.mark.parametrize("step", ["schema/5_vectors/internal.postings", "Writing the warehouse"])
def test_a_stopped_first_load_leaves_no_warehouse_and_no_obstacle(warehouse, big, number, step):
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), step, "load", big[0]]
    done = subprocess.run([*command, "--db", warehouse.path], capture_output=True, text=True)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    with pytest.raises(SqlfsError, match="no warehouse"):
        warehouse.info()
    assert warehouse.load([("a", "A"), ("b", "B")]).documents == 2


@posix_only
def test_a_full_disk_leaves_the_old_state(example, shell, big):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (example.path.stat().st_size,) * 2)

    old = contents(example)
    process = shell.start("load", big[0], "--replace", preexec_fn=no_room)
    _, errors = process.communicate()
    assert (process.returncode, errors.count("\n")) == (1, 1)
    assert "File too large" in errors
    assert contents(example) == old


def test_a_locked_file_names_the_process_after_a_wait(example):
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1], True); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, example.path], **pipes) as reader:
        reader.stdout.readline()
        assert len(example.info())
        with pytest.raises(SqlfsError, match=rf"PID {reader.pid}\b.*sqlfs export"):
            Warehouse(example.path, wait=0.1).select(top=3)
        reader.stdin.write(b"\n")
        reader.stdin.flush()
        assert len(example.select(top=3)) == 3


def test_writers_take_turns(shell, tmp_path):
    sources = [write_csv(tmp_path / f"{n}.csv", [(f"a{n}", "A"), (f"b{n}", "B")]) for n in range(3)]
    writers = [shell.start("load", source, "--append") for source in sources]
    errors = [writer.communicate()[1] for writer in writers]
    succeeded = [writer.returncode == 0 for writer in writers]
    assert all(ok or "locked" in error for ok, error in zip(succeeded, errors, strict=True))
    assert len(shell.warehouse.query("from documents")) == 2 * sum(succeeded)
    assert not any(shell.warehouse.check().column("faults"))


def test_a_failed_first_load_and_a_reading_command_leave_no_file(warehouse):
    with pytest.raises(SqlfsError, match="two classes"):
        warehouse.load([("a", "A")])
    with pytest.raises(SqlfsError, match="sqlfs load"):
        warehouse.top()
    assert not list(warehouse.path.parent.iterdir())


@pytest.mark.parametrize("kind", ["text", "duckdb", "sqlite"])
def test_a_file_that_is_no_warehouse_is_left_alone(tmp_path, kind):
    warehouse = Warehouse(tmp_path / {"text": "a.csv"}.get(kind, "a.db"))
    if kind == "duckdb":
        edit(warehouse, "create table documents as select 1 as mine")
    else:
        warehouse.path.write_bytes(b"SQLite format 3\0" * 999 if kind == "sqlite" else b"a,b\n")
    before = warehouse.path.read_bytes()
    for attempt in warehouse.info, lambda: warehouse.load([("a", "A"), ("b", "B")], replace=True):
        with pytest.raises(SqlfsError, match="not a sqlfs warehouse"):
            attempt()
    assert warehouse.path.read_bytes() == before


def test_a_newer_format_is_refused_by_name(example):
    edit(example, "update internal.state set value = '99' where name = 'format_version'")
    with pytest.raises(SqlfsError, match=r"newer sqlfs \(format 99"):
        example.info()


def test_a_bare_client_runs_every_view_and_macro(news, client):
    shops = {"text": ["比赛", "利率"] * 2, "label": ["体育", "财经"] * 2, "shop": list("nnss")}
    shops["day"] = ["2026/3/7 9:30", "7 Mar 2026", "2026年4月1日", "46120"]
    news.load(pd.DataFrame(shops), append=True)
    news.evaluate(holdout=0.2, save="run")
    views = news.query(
        "from duckdb_views() where database_name = 'warehouse' and schema_name = 'main'"
    )
    calls = [
        *("top_k('chi2', 3)", "top_k('mi_avg', 3)", "top_k('g2', 3, direction := 'against')"),
        *("versus('体育', '财经', 'bns', 3)", "top_k_by('shop', 'ig', 3)", "in_context('比赛')"),
        *("neighbors(['比赛'], 3)", "classify(['比赛'])", "classify(['比赛'], method := 'blend')"),
        *("classify_table('term_doc')", "explain_class(['比赛', '球迷'])", "similar_docs(1, 3)"),
    ]
    calls += [
        "class_probabilities(['比赛'])",
        "classify_text('球迷看ＣＢＡ比赛')",
        "classify_texts('documents')",
        *("top_phrases('chi2', 3)", "phrase_scores('球迷')"),
    ]
    calls += [
        f"(select * exclude (period) from {call})"
        for call in ("trend('day', min_docs := 1, period := 'day')", "series('比赛', 'day')")
    ]
    queries = [f"from {name} order by all" for name in [*views.column("view_name"), *calls]]
    script = (
        "import duckdb, json, sys\n"
        "c = duckdb.connect(sys.argv[1], True, {'autoload_known_extensions': False})\n"
        "print(json.dumps([c.execute(sql).fetchall() for sql in json.load(sys.stdin)]))"
    )
    done = subprocess.run(
        [client, "-c", script, news.path], input=json.dumps(queries), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for sql, rows in zip(queries, json.loads(done.stdout), strict=True):
        assert rows or "class_pairs" in sql, sql
        assert list(chain(*rows)) == pytest.approx(list(chain(*news.query(sql).rows))), sql


@posix_only
def test_ctrl_c_at_the_start_is_quiet():
    script = (
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "sys.addaudithook(lambda _, a: a[:1] == ('duckdb',) and os.kill(os.getpid(), 2));"
        "from sqlfs.__main__ import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
