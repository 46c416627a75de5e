"""Jobs beside the main line: their order, their errors, and calling them off."""

import threading
from contextlib import suppress

import pytest

from sqlfs import SqlfsError
from sqlfs.db.crew import Backlog, Crew


@pytest.fixture
def db(example):
    with example._storage.reading() as session:
        yield session


def test_a_backlog_waits_for_the_connection(db):
    done = []
    with Backlog(db) as jobs:
        jobs.add(lambda own: done.append((1, own)))
        jobs.add(lambda own: done.append((2, own)))
        assert done == []
        jobs.catch_up()
        jobs.add(lambda own: done.append((3, own)))
    assert done == [(1, db), (2, db), (3, db)]


def test_a_crew_of_one_keeps_the_order_on_other_connections(db):
    done = []
    with Crew(db, 1) as jobs:
        for number in range(9):
            jobs.add(lambda own, n=number: done.append((own.value("select $n", n=n), own is db)))
    assert done == [(number, False) for number in range(9)]


def test_a_jobs_error_reaches_the_main_line(db):
    with pytest.raises(SqlfsError, match="nowhere"), Crew(db, 2) as jobs:
        jobs.add(lambda own: own.query("from nowhere"))


def test_a_failure_calls_off_the_jobs_and_their_own_jobs(db):
    started, done = threading.Event(), []

    def endless(own, _):
        while True:
            own.query("select 1")
            started.set()

    with suppress(KeyboardInterrupt), Crew(db, 1) as jobs:
        jobs.add(lambda own: own.each(endless, [1]))
        jobs.add(done.append)
        assert started.wait(60)
        raise KeyboardInterrupt
    assert done == []
    assert db.value("select 1") == 1
