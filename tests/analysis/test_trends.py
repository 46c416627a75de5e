"""Trends beside SciPy, and dates as people save them."""

import random
from datetime import date, datetime

import duckdb
import pandas as pd
import pytest
from scipy import stats

from sqlfs import SqlfsError
from tests.corpora import topical


def dated(warehouse, dates, texts=None):
    rows = [(text, label) for text, label in topical(len(dates))]
    frame = pd.DataFrame(rows, columns=["text", "label"]).assign(Day=dates)
    warehouse.load(frame if texts is None else frame.assign(text=texts), replace=True)
    return warehouse


def months(count, seed=0):
    rng = random.Random(seed)
    return [f"2026-{rng.randint(1, 4):02}-{rng.randint(1, 28):02}" for _ in range(count)]


def days(warehouse, **options):
    series = warehouse.term("w1", time_column="day", period="day", **options)
    return dict(zip(series.column("period"), series.column("documents"), strict=True))


def test_the_figures_are_scipys(warehouse):
    dates, rows = months(600), topical(600)
    texts = [
        text + " new" * (day > "2026-03" and n % 4 == 0)
        for n, (day, (text, _)) in enumerate(zip(dates, rows, strict=True))
    ]
    found = dated(warehouse, dates, texts).trend(time_column="day", at="2026-03", fdr=1, top=999)
    tested = [
        (day[:7] == "2026-03", {*text.split(), label})
        for day, text, (_, label) in zip(dates, texts, rows, strict=True)
        if day < "2026-04"
    ]
    size, expected = sum(is_now for is_now, _ in tested), {}
    for word in set().union(*(words for _, words in tested)):
        now, before = (sum(word in own for when, own in tested if when == side) for side in (1, 0))
        if now + before >= 5:
            law = stats.hypergeom(len(tested), now + before, size)
            tail = law.sf(now - 1) if now > law.mean() else law.cdf(now)
            expected[word] = now, now / size, before, min(2 * tail, 1)
    q_values = dict(
        zip(
            expected, stats.false_discovery_control([e[-1] for e in expected.values()]), strict=True
        )
    )
    assert (found[0]["term"], found[0]["change"], len(found)) == ("new", "rising", len(expected))
    for row in found:
        word = row["term"] or row["class"]
        ours = [row[name] for name in ("docs", "rate", "docs_before", "p_value", "q_value")]
        assert ours == pytest.approx([*expected[word], q_values[word]], rel=1e-6, abs=0)


def test_dates_that_mean_nothing_give_nothing(warehouse):
    found = dated(warehouse, months(900)).trend(time_column="day")
    assert (found.rows, "Nothing is significant" in found.notes[-1]) == ([], True)


def test_a_class_can_rise_and_be_looked_into(warehouse, tmp_path):
    dates = ["2026-05-02" if n % 3 == 0 and n < 150 else day for n, day in enumerate(months(300))]
    dated(warehouse, dates)
    first = next(row for row in warehouse.trend(time_column="day") if row["class"])
    assert (first["class"], first["change"], first["docs"], first["rate"]) == ("A", "rising", 50, 1)
    assert warehouse.trend(time_column="day", class_="A").rows == []
    warehouse.export(tmp_path / "s.duckdb", time_column="day")
    with duckdb.connect(tmp_path / "s.duckdb") as snapshot:
        sql = "select class, q_value from trends where class is not null and rank = 1"
        assert snapshot.execute(sql).fetchall() == [("A", first["q_value"])]


def test_every_way_to_write_a_day_is_that_day(warehouse):
    ways = [
        *("2026-03-07", "2026/3/7 9:30", "2026.3.7", "2026年3月7日", "２０２６年３月７日 下午3点"),
        *(
            "26年3月7号",
            "2026-03-07T23:59:59+08:00",
            "20260307",
            "20260307093000",
            "46088",
            "46088.4",
        ),
        *("1772875800", "1772875800123", "7 Mar 2026", "March 7th, 2026 at 9:30 PM", "07-Mar-26"),
        *("Sat, 07 Mar 2026 09:30:00 +0800", "Sat Mar 07 09:30:00 +0000 2026"),
        datetime(2026, 3, 7, 9, 30),
    ]
    dated(warehouse, [*ways, "2026-04", "2026年4月", "202604", None])
    assert days(warehouse) == {date(2026, 3, 7): len(ways), date(2026, 4, 1): 3}


def test_the_column_decides_the_order_or_the_user_does(warehouse):
    dated(warehouse, ["3/7/2026", "3/13/2026 8:00", "2026-01-02"])
    assert set(days(warehouse)) == {date(2026, 3, 7), date(2026, 3, 13), date(2026, 1, 2)}
    dated(warehouse, ["3/7/2026", "3/3/2026", "3/3/2026"])
    with pytest.raises(
        SqlfsError, match=r"^3/7/2026 .* may be 2026-03-07 or 2026-07-03.*--date-order"
    ):
        warehouse.trend(time_column="day")
    assert max(days(warehouse, date_order="dmy")) == date(2026, 7, 3)


@pytest.mark.parametrize("odd", ["未知", "2026-02-30", "13/1/2026", "12", "2026-03-07-1"])
def test_a_value_that_is_no_date_is_named(warehouse, odd):
    dated(warehouse, ["1/13/2026", "2/13/2026", odd])
    with pytest.raises(SqlfsError, match=f"^{odd} in the column Day is no date"):
        warehouse.trend(time_column="day")
    assert "1 documents have no date" in warehouse.trend(time_column="day", skip_bad=True).notes[1]


def test_one_period_is_no_trend_and_unique_values_are_no_groups(warehouse):
    dated(warehouse, [f"2026-03-{day}" for day in range(1, 10)])
    with pytest.raises(SqlfsError, match="needs documents in the month and before it"):
        warehouse.trend(time_column="day")
    for metric in "chi2", "ig":
        ranked = warehouse.top(by="day", metric=metric)
        assert (ranked.rows, "nothing to tell apart" in ranked.notes[0]) == ([], True)
