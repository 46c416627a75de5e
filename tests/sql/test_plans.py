"""What makes sqlfs fast, guarded by plans and row counts."""

import json

import pytest

from sqlfs.model import batches, build, linear, transfer
from tests.corpora import contents, loaded, topical

CLASSES = [f"c{number}x" for number in range(50)]


@pytest.fixture(scope="module")
def many_classes():
    with loaded(topical(3000, classes=CLASSES)) as warehouse:
        yield warehouse


def operators(warehouse, sql):
    """Each operator that ran: the table that it read, if any, and the rows that it gave."""

    def walk(node):
        yield node["extra_info"].get("Table", ""), node["intermediate_rows"]
        for child in node.get("children", ()):
            yield from walk(child)

    profile = json.loads(warehouse.query(f"explain (analyze, format json) {sql}").rows[0][1])
    return list(walk(profile["operator"][0]))


@pytest.mark.parametrize(
    "sql",
    [
        "from top_terms where metric = 'chi2' and class = 'c1x'",
        "from top_terms where metric = 'ig'",
        "from top_k('mi_avg', 5)",
        "select ig, chi2_avg from term_scores",
        "from class_scores where term = 'w1'",
        "from classify(['w1', 'c1x1'])",
    ],
)
def test_no_scan_of_term_doc_and_no_term_by_class_join(many_classes, sql):
    (cross_join,) = many_classes.query("select count(*) from contingency").rows[0]
    tables, rows = zip(*operators(many_classes, sql), strict=True)
    assert any(table.endswith(("term_class", "postings")) for table in tables)
    assert not any(table.endswith("term_doc") for table in tables)
    assert max(rows) < cross_join / 4


def test_a_query_pairs_with_a_bounded_number_of_documents():
    rows = [(f"common own{number}", "A") for number in range(4000)] + [("other", "B")]
    sql = "from neighbors(['common'], 20)"
    with loaded(rows) as warehouse:

        def pairs():
            return sorted(rows for table, rows in operators(warehouse, sql) if not table)[-1]

        assert pairs() <= 20 * 4001**0.5
        warehouse.select(exact=True)
        assert pairs() >= 4000


def test_the_size_of_batches_changes_nothing(monkeypatch):
    rows, questions = topical(100), [text for text, _ in topical(30, seed=1)]
    with loaded(rows) as whole:
        wanted = contents(whole), whole.classify(questions).column("class")
    monkeypatch.setattr(build, "TRAINING_BATCH", 7)
    monkeypatch.setattr(batches, "BATCH_DOCS", 7)
    monkeypatch.setattr(linear, "BATCH_DOCS", 7)
    monkeypatch.setattr(transfer, "BATCH_CELLS", 100)
    with loaded(rows) as batched:
        assert (contents(batched), batched.classify(questions).column("class")) == wanted
