import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.naive_bayes import ComplementNB

from sqlfs import SqlfsError
from sqlfs.settings import METHODS, VOTES, WEIGHTINGS
from tests import oracles
from tests.corpora import corpora, loaded, texts, topical

QUESTION = ["美国", "比", "日本", "富强"]


@pytest.mark.parametrize(
    ("weighting", "weights"),
    [("tfidf", [1.0986122887, 2.1972245773]), ("tfidf-term", [0.4472135955, 0.8944271910])],
)
def test_vectors_and_neighbors_of_the_worked_example(example, shell, weighting, weights):
    shell.run("select", "--metric", "ig", "--top", 6, "--weighting", weighting, "--exact")
    found = example.query("select weight from vectors where term = '健康' order by doc")
    assert found.column("weight") == approx(weights, abs=1e-10)
    cosines = approx({"C2/4": 1, "C2/3": 0.70710678, "C2/5": 0.70710678})
    sql = "select name, similarity from neighbors($tokens, 6)"
    assert dict(example.query(sql, {"tokens": QUESTION}).rows) == cosines
    assert example.query("from classify($tokens)", {"tokens": QUESTION}).rows == [("C2", 1, 1)]
    (answer,) = shell.json("classify", "--text", " ".join(QUESTION), "--explain")
    assert answer["class"] == "C2"
    assert {row["neighbor"]: row["similarity"] for row in answer["neighbors"]} == cosines


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@given(
    corpora(), st.lists(texts, min_size=3, max_size=6), st.integers(1, 8), st.sampled_from(VOTES)
)
def test_exact_knn_equals_a_brute_force_search(weighting, rows, questions, k, vote):
    corpus = oracles.Corpus(rows)
    with loaded(rows) as warehouse:
        features = warehouse.select(top=8, weighting=weighting, exact=True).column("term")
        stored = warehouse.query("from vectors").rows
        answers = warehouse.classify(questions, k=k, vote=vote, explain=True)
    weights = corpus.vectors(weighting, features)
    wanted = {(d + 1, corpus.terms[t]): weights[d, t] for d, t in np.argwhere(weights)}
    assert {(doc, term): weight for doc, term, weight in stored} == approx(wanted, abs=1e-9)

    cosines = oracles.unit(corpus.vectors(weighting, features, questions)) @ oracles.unit(weights).T
    for answer, row in zip(answers, cosines, strict=True):
        best = sorted(row[row > 0], reverse=True)[:k]
        assert [found["similarity"] for found in answer["neighbors"]] == approx(best, abs=1e-9)
        votes, support = Counter(), Counter()
        for found in answer["neighbors"]:
            cosine, label = row[int(found["neighbor"].split(":")[1]) - 1], found["class"]
            assert found["similarity"] == approx(cosine, abs=1e-9)
            size = (corpus.labels == label).sum()
            ballots = {"balanced": cosine / math.sqrt(size), "similarity": cosine, "majority": 1}
            ballots["cubed"] = cosine**3 / math.sqrt(size)
            votes[label] += ballots[vote]
            support[label] += cosine
        order = sorted(votes, key=lambda c: (-round(votes[c], 9), -round(support[c], 9), c))
        assert answer["class"] == (order[0] if order else None)
        assert answer["confidence"] == (approx(votes[order[0]] / votes.total()) if order else None)


def test_the_shortcut_gives_true_cosines_and_nearly_the_true_neighbors(warehouse):
    warehouse.load(topical(4000, length=60))
    questions = [text for text, _ in topical(30, seed=1, length=60)]
    training = warehouse.matrix()
    assert np.diff(training.matrix.indptr).max() == 32
    cosines = (warehouse.matrix(questions).matrix @ training.matrix.T).toarray()
    for answer, row in zip(warehouse.classify(questions, explain=True, k=20), cosines, strict=True):
        found = {each["neighbor"]: each["similarity"] for each in answer["neighbors"]}
        assert found == approx({name: row[training.names.index(name)] for name in found})
        assert sum(found.values()) > 0.8 * np.sort(row)[-20:].sum()


def test_a_document_keeps_its_heaviest_terms(warehouse):
    warehouse.load([("a b b c c c", "A"), ("d", "B")])
    warehouse.select(doc_terms=2)
    assert sorted(warehouse.query("from vectors where doc = 1").column("term")) == ["b", "c"]


def test_equal_neighbors_favour_no_class(warehouse):
    warehouse.load([("same", "A")] * 100 + [("same", "B")] * 100 + [("other", "C")])
    assert 25 < warehouse.query("from neighbors(['same'], 100)").column("class").count("A") < 75


@pytest.mark.parametrize("method", METHODS)
def test_a_document_with_no_neighbor_gets_no_class(example, method):
    found = example.classify(["zzz", "", "美国"], method=method)
    assert found.column("class") == [None, None, "C2"]


def test_the_macros_answer_for_every_document(example):
    assert example.query("from classify([])").rows == [(None, None, None)]
    rows = "(values ('x', '美国', 1), ('y', 'zzz', 2)) t(doc, term, count)"
    asked = f"create temp table asked as from {rows}"
    found = example.query(f"{asked}; select doc, class from classify_table('asked')")
    assert found.rows == [("x", "C2"), ("y", None)]


def test_the_macro_refuses_a_method_that_is_not_trained(example):
    example.select(method="knn")
    with pytest.raises(SqlfsError, match="select --method linear"):
        example.query("from classify(['美国'], method := 'linear')")


def test_bayes_is_scikit_learns_complement_naive_bayes(warehouse):
    warehouse.load(topical(100, classes="AABC", own=0.2))
    questions = [text for text, _ in topical(30, seed=1, own=0.2)]
    training = warehouse.matrix()
    used = training.matrix.getnnz(axis=0) > 0
    oracle = ComplementNB(alpha=0.3).fit(training.matrix[:, used], training.classes)
    shares = oracle.predict_proba(warehouse.matrix(questions).matrix[:, used])
    found = warehouse.classify(questions, method="bayes")
    assert found.column("class") == list(oracle.classes_[shares.argmax(axis=1)])
    assert found.column("confidence") == approx(shares.max(axis=1))


def test_blend_halves_the_vote(example):
    knn, bayes, blend = (example.classify(text="美国 健康 富强", method=m)[0] for m in METHODS[:3])
    assert blend["confidence"] == approx((knn["confidence"] + bayes["confidence"]) / 2)


@pytest.mark.parametrize("method", METHODS)
def test_contributions_add_up_to_the_confidence(warehouse, method):
    warehouse.load(topical(120, own=0.2))
    warehouse.select(method=method)
    questions = [text for text, _ in topical(20, seed=1, own=0.2)]
    answers = warehouse.classify(questions, explain=True)
    for answer in answers:
        assert sum(term["contribution"] for term in answer["terms"]) == approx(answer["confidence"])
    tokens = {"tokens": questions[0].split()}
    assert warehouse.query("from classify($tokens)", tokens)[0]["confidence"] == approx(
        answers[0]["confidence"]
    )
    in_sql = warehouse.query("select term, contribution from explain_class($tokens)", tokens)
    assert dict(in_sql.rows) == approx({t["term"]: t["contribution"] for t in answers[0]["terms"]})


def test_the_term_that_decides_contributes_most(warehouse):
    warehouse.load(
        [("goal the", "sport"), ("goal a", "sport"), ("bank the", "money"), ("tax", "money")]
    )
    for method in METHODS:
        (answer,) = warehouse.classify(text="the goal", method=method, explain=True)
        assert answer["terms"][0]["term"] == "goal"


def test_similar_docs_go_by_wording_over_all_terms(warehouse):
    rows = topical(40)
    warehouse.load(rows)
    warehouse.select(top=2)
    corpus = oracles.Corpus(rows)
    vectors = oracles.unit(corpus.vectors("tfidf", corpus.terms))
    wanted = sorted(vectors[1:] @ vectors[0], reverse=True)[:5]
    assert warehouse.query("from similar_docs(1, 5)").column("similarity") == approx(wanted)


def test_an_option_that_only_knn_has_asks_for_it(example):
    def stored(**options):
        example.select(**options)
        return example.query("select method, vote, pieces from settings").rows[0]

    assert stored(k=3) == stored(doc_terms=5) == ("knn", "cubed", True)
    assert stored(weighting="tfidf", exact=True, top=6) == ("knn", "balanced", False)
    assert stored(k=3, method="linear") == stored() == ("linear", "cubed", True)
    knn = example.classify(text="美国", method="knn", k=3)[0]["confidence"]
    assert example.classify(text="美国", k=3)[0]["confidence"] == knn == 1
    assert example.query("from classify(['美国'], k := 3)")[0]["confidence"] == knn
    assert example.classify(text="美国")[0]["confidence"] < 1
