"""One process may use a warehouse many times at once, and still keeps other processes out."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sqlfs import SqlfsError, Warehouse, files, locks
from sqlfs.terms import count
from tests.corpora import topical, write_csv

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX's traps")


def is_locked(path):
    """Whether another process would be kept from writing."""
    script = (
        "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    )
    return (
        b"BlockingIOError"
        in subprocess.run([sys.executable, "-c", script, path], capture_output=True).stderr
    )


@pytest.mark.parametrize("threaded", [False, True])
def test_a_second_reading_call_leaves_the_first_its_lock(news, threaded):
    seen = []

    def meanwhile(message):
        if threaded:
            with ThreadPoolExecutor() as pool:
                pool.submit(news.info).result()
        else:
            news.info()
        seen.append(is_locked(news.path))

    Warehouse(news.path, progress=meanwhile).evaluate(folds=2)
    assert len(seen) >= 2
    assert all(seen)
    assert not is_locked(news.path)


def test_a_source_folder_may_hold_the_warehouse(tmp_path):
    for name in "A/1", "B/2":
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(name)
    path, seen = tmp_path / "A" / "w.duckdb", []
    warehouse = Warehouse(path, progress=lambda message: seen.append(is_locked(path)))
    assert warehouse.load(tmp_path).documents == 2
    assert warehouse.classify(tmp_path).column("name") == ["A/1", "B/2"]
    assert set(seen) == {True}


def test_the_warehouse_may_be_its_own_source(example):
    seen = []
    warehouse = Warehouse(example.path, progress=lambda _: seen.append(is_locked(example.path)))
    rows = "select text, class from documents order by doc"
    assert warehouse.classify(example.path, query=rows).column("class") == ["C1"] * 3 + ["C2"] * 3
    assert warehouse.load(example.path, query=rows, append=True).documents == 12
    assert set(seen) == {True}


def test_threads_share_a_warehouse(example):
    warehouse = Warehouse(example.path, wait=60)

    def use(number):
        if number % 6 == 0:
            return warehouse.load([(f"健康 {number}", "C1")], append=True).added
        return len(warehouse.classify(text="健康", save="run" if number % 6 == 1 else None))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, range(18))) == [1] * 18
    assert len(warehouse.query("from documents")) == 9
    assert not any(warehouse.check().column("faults"))


def test_readers_that_are_done_do_not_pile_up(tmp_path):
    lock, closed, entered = locks.FileLock(), [], threading.Event()

    def read(number):
        with lock.reading(tmp_path, 1):
            entered.set()
            lock.close(lambda: closed.append(number))

    with ThreadPoolExecutor(1) as pool, lock.reading(tmp_path, 1):
        list(pool.map(read, range(locks.MOST_PARKED)))
        entered.clear()
        pool.submit(read, locks.MOST_PARKED)
        assert not entered.wait(0.1)
        assert closed == []
    assert closed == list(range(locks.MOST_PARKED + 1))


def test_a_write_inside_a_reading_call_is_refused(news):
    writer = Warehouse(news.path, wait=0.05)
    with pytest.raises(SqlfsError, match="another call in this process"):
        Warehouse(news.path, progress=lambda _: writer.select()).evaluate(folds=2)


def append(path, number):
    return (
        Warehouse(path, wait=120)
        .load([(f"a{number}", "A"), (f"b{number}", "B")], append=True)
        .added
    )


@pytest.mark.parametrize("empty_file", [False, True])
def test_first_loads_that_race_all_count(shell, empty_file):
    if empty_file:
        shell.warehouse.path.touch()
    script = (
        "import sys; from tests.db.test_locks import append; print(flush=True); input();"
        "append(*sys.argv[1:])"
    )
    how = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    racers = [
        subprocess.Popen([sys.executable, "-c", script, shell.warehouse.path, str(n)], **how)
        for n in range(3)
    ]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.write(b"\n")
        racer.stdin.flush()
    assert [racer.communicate() and racer.returncode for racer in racers] == [0] * 3
    assert len(shell.warehouse.query("from documents")) == 6


def load_in_many_batches(path):
    count.BATCH_CHARACTERS = 2000
    return Warehouse(path, threads=2).load(topical(60), stem=True).documents


def test_a_load_works_inside_a_pool(tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(load_in_many_batches, [tmp_path / "w.duckdb"]) == 60


def test_a_write_clears_what_killed_commands_left(example, tmp_path):
    script = (
        "import sys, pathlib, sqlfs.files as f; print(f.scratch_path(pathlib.Path(sys.argv[1])))"
    )
    left = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip()
    write_csv(tmp_path / left / "spill", [])
    (in_use := files.scratch_path(tmp_path)).mkdir()
    example.select()
    assert set(tmp_path.iterdir()) == {example.path, in_use}
