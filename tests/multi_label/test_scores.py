"""Each class against all documents without it, beside SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

from tests import oracles
from tests.corpora import loaded, tagged, tagged_corpora


def table(rows, term, label):
    cells = [(term in text.split(), label in labels) for text, labels in rows]
    return [cells.count(cell) for cell in [(1, 1), (1, 0), (0, 1), (0, 0)]]


@given(tagged_corpora())
def test_scores_equal_scipys(rows):
    with loaded(rows) as warehouse:
        by_class, by_term = (warehouse.query(f"from {v}_scores") for v in ("class", "term"))
        best = warehouse.top(metric="ig", top=100)
        assert not any(warehouse.check().column("faults"))
    terms = {word for text, _ in rows for word in text.split()}
    classes = sorted({label for _, labels in rows for label in labels})
    assert len(by_class) == len(terms) * len(classes)
    for row in by_class:
        expected = oracles.class_scores(*table(rows, row["term"], row["class"]))
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert set(by_term.column("term")) == set(best.column("term")) == terms
    for row in by_term:
        tables = np.array([table(rows, row["term"], label) for label in classes])
        sizes, docs = tables[:, 0] + tables[:, 2], tables[0, :2].sum()
        apart = stats.entropy(tables[:, [0, 2]].T, [[docs], [len(rows) - docs]], base=2)
        each = [oracles.class_scores(*cells) for cells in tables]
        assert (row["docs"], row["ig"]) == pytest.approx((docs, sizes @ apart / len(rows)))
        assert row["mi_avg"] == pytest.approx(np.average([s["mi"] for s in each], weights=sizes))
        marking = [s["chi2"] for s in each if s["direction"] == 1]
        assert row["chi2_max"] == pytest.approx(max(marking, default=0))


def test_the_usual_group_by_counts_documents_in_each_class(tags):
    rows = tagged(400, negatives=0.1)
    sql = "select class, count(*) from term_doc where term = 'w1' group by class"
    assert dict(tags.query(sql).rows) == {
        **{label: table(rows, "w1", label)[0] for label in "ABCDEFGHIJK"},
        None: sum("w1" in text.split() and not labels for text, labels in rows),
    }
    assert tags.query("select count(*), count(class) from documents").rows == [(400, 0)]
    count = sum(text.split().count("w1") for text, _ in rows)
    assert tags.query("select count from terms where term = 'w1'").rows == [(count,)]


def test_subsets_are_counted_as_if_they_stood_alone(warehouse):
    rows = tagged(150, negatives=0.1)
    frame = pd.DataFrame(rows, columns=["text", "label"]).assign(side=["x", "y", "y"] * 50)
    warehouse.load(frame)
    pair = [row for row in rows if {"A", "B"} & set(row[1])]
    for result, own in [
        (warehouse.top(class_="A", versus="B"), pair),
        ([row for row in warehouse.top(by="side", class_="A") if row["value"] == "x"], rows[::3]),
    ]:
        assert len(result) == 10
        for row in result:
            cells = table(own, row["term"], "A")
            assert [row[name] for name in ("n11", "n10", "n01", "n00")] == cells
            assert row["score"] == pytest.approx(oracles.class_scores(*cells)["chi2"])


def test_pairs_count_the_documents_with_both_classes(tags):
    lists = [set(labels) for _, labels in tagged(400, negatives=0.1)]
    both, a, b = (sum(set(wanted) <= each for each in lists) for wanted in ("AB", "A", "B"))
    (row,) = tags.query("from class_pairs where class = 'A' and other_class = 'B'").rows
    assert row[2:] == pytest.approx((both, both / a, both * 400 / a / b))


@pytest.mark.parametrize("policy", ["global", "equal", "proportional", "round-robin"])
def test_every_policy_selects_what_marks_the_classes(tags, policy):
    terms = tags.select(metric="chi2", top=11, policy=policy).column("term")
    assert len(terms) == 11
    assert not any(term.startswith("w") for term in terms)
    assert policy != "round-robin" or {term[0] for term in terms} == set("abcdefghijk")
