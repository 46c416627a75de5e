import math

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy import stats

from tests import oracles
from tests.corpora import corpora, loaded

BEST_SIX = {"健康", "富强", "高大", "身体", "胳膊", "美国"}
TEXTBOOK = {"chi2": 284.286318, "mi": 0.000110535586, "g2": 122.886389, "pmi": 2.900353}


def close(name, value):
    """The normal distribution is approximated. All else is exact."""
    if value is None:
        return None
    return approx(value, abs=1e-6 if name.startswith(("bns", "p_value")) else 1e-9)


@given(corpora())
def test_every_score_equals_its_oracle(rows):
    corpus = oracles.Corpus(rows)
    with loaded(rows) as warehouse:
        per_class = warehouse.query("from class_scores")
        per_term = warehouse.query("from term_scores")
        tables = warehouse.query("from contingency order by all").rows
        ranked = warehouse.query("from top_terms")
    assert tables == [(t, c, *corpus.table(t, c)) for t in corpus.terms for c in corpus.classes]
    assert (len(per_class), len(per_term)) == (len(tables), len(corpus.terms))
    wanted = {}
    for row in per_class:
        key = row.pop("term"), row.pop("class")
        wanted[key] = oracles.class_scores(*corpus.table(*key))
        assert row == {name: close(name, value) for name, value in wanted[key].items()}
    for row in per_term:
        key = row.pop("term"), None
        wanted[key] = corpus.term_scores(key[0])
        assert row == {name: close(name, value) for name, value in wanted[key].items()}
    for row in ranked:
        assert row["score"] == close(
            row["metric"], wanted[row["term"], row["class"]][row["metric"]]
        )


def test_every_metric_is_a_column_of_a_view(example):
    counts = {"term", "class", "n11", "n10", "n01", "n00", "direction"}
    columns = {
        *example.query("from class_scores").columns,
        *example.query("from term_scores").columns,
    }
    assert set(example.query("from metrics").column("metric")) == columns - counts


def test_information_gain_of_the_worked_example(example):
    gains = dict(example.query("select term, ig * ln(2) from term_scores").rows)
    wanted = dict.fromkeys(gains, 0.1323041247) | dict.fromkeys(BEST_SIX, 0.3182570841)
    assert len(gains) == 16
    assert gains == approx(wanted | {"发达": 0.0566330123}, abs=1e-10)


def test_the_worked_example_from_the_command_line(example, shell):
    ranked = shell.json("top", "--metric", "ig", "--top", 16)
    assert {row["term"] for row in ranked[:6]} == BEST_SIX
    nats = [0.3182570841] * 6 + [0.1323041247] * 9 + [0.0566330123]
    assert [row["score"] * math.log(2) for row in ranked] == approx(nats, abs=1e-10)


def test_the_textbook_table_in_plain_sql(example):
    calls = ", ".join(f"{name}(49, 27652, 141, 774106) as {name}" for name in TEXTBOOK)
    assert example.query(f"select {calls}")[0] == approx(TEXTBOOK, rel=2e-7)


def test_the_textbook_table_from_the_command_line(shell):
    cells = {"export,poultry": 49, "export,other": 27652, ",poultry": 141, ",other": 774106}
    rows = "".join(f"{row}\n" * count for row, count in cells.items())
    shell.run("load", "-", input="text,label\n" + rows)
    row = shell.json("term", "export")[0]
    assert (row["class"], row["n11"], row["n00"]) == ("poultry", 49, 774106)
    assert {name: row[name] for name in TEXTBOOK} == approx(TEXTBOOK, rel=2e-7)


@pytest.mark.parametrize(
    ("macro", "inputs", "oracle"),
    [
        ("normal_tail", np.linspace(0, 37.1, 400), stats.norm.sf),
        ("normal_quantile", np.logspace(-300, -0.001, 2000), stats.norm.ppf),
        ("normal_quantile", np.linspace(0.0001, 0.9999, 1001), stats.norm.ppf),
        ("p_value", np.logspace(-9, 3.137, 400), stats.chi2(1).sf),
    ],
)
def test_normal_tails_and_quantiles_hold_far_out(example, macro, inputs, oracle):
    found = example.query(f"select {macro}(unnest($x)) as y", {"x": inputs.tolist()})
    assert found.column("y") == approx(oracle(inputs), rel=1e-6, abs=0)


def test_q_values_are_benjamini_hochberg_within_each_class(news):
    rows = news.query("select list(p_value), list(q_value) from q_values group by class").rows
    assert len(rows) == 6
    for p_values, q_values in rows:
        assert q_values == approx(stats.false_discovery_control(p_values), rel=1e-9)
