"""The linear method as it ships, from texts to probabilities, against scikit-learn and NumPy."""

import random
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

from sqlfs import Warehouse
from tests import oracles
from tests.corpora import loaded, topical

CHINESE = {"A": "比赛 球队 球迷", "B": "股票 利率 银行"}


def bilingual(size, seed, classes):
    rng = random.Random(seed)
    rows = topical(size, seed, classes, length=45, own=0.06)
    return [(f"{rng.choice(CHINESE.get(c, '今天 下雨').split())} {text}", c) for text, c in rows]


def features(text):
    return Counter([*text.split(), *oracles.pieces(text.split())])


@pytest.mark.parametrize("classes", ["AAB", "AABCDEFGHIJ"])
def test_the_model_is_linear_svc_on_the_documented_features(warehouse, classes):
    rows, questions = bilingual(330, 0, classes), [t for t, _ in bilingual(60, 1, classes)]
    warehouse.load(rows)
    labels, vocabulary = np.array([label for _, label in rows]), DictVectorizer(sparse=False)
    counts = vocabulary.fit_transform([features(text) for text, _ in rows])
    idf = np.log((len(rows) + 1) / (counts > 0).sum(axis=0))
    factors = oracles.concentration(counts > 0, labels, True) ** 0.25 * np.sqrt(idf)
    factors *= [0.7 if "+" in term else 1 for term in vocabulary.feature_names_]
    names, sizes = np.unique(labels, return_counts=True)
    costs = sizes[np.searchsorted(names, labels)] ** -0.75
    peer = LinearSVC(tol=1e-8, random_state=0)
    peer.fit(oracles.unit(oracles.sublinear(counts) * factors), labels, costs / costs.mean())

    def by_class(values):
        return np.column_stack([-values, values]) if len(names) == 2 else values

    wanted = by_class(peer.coef_.T)[factors > 0]
    found = warehouse.query("from class_weights").df().pivot(index="term", columns="class")
    terms = np.array(vocabulary.feature_names_)[factors > 0]
    assert set(found.index) <= set(terms)
    found = found.reindex(terms).fillna(0)
    assert np.linalg.norm(found.to_numpy() - wanted) < 0.05 * np.linalg.norm(wanted)

    asked = oracles.sublinear(vocabulary.transform(map(features, questions))) * factors
    margins = by_class(peer.decision_function(oracles.unit(asked)))
    margins += np.minimum(0.08 * np.log(sizes.max() / sizes), 0.3)
    temperature = warehouse.query("from internal.linear_fit")[0]["temperature"]
    found = warehouse.class_probabilities(questions).df().pivot(index="name", columns="class")
    found = found.loc[[f"text:{number + 1}" for number in range(len(questions))]]
    assert found.to_numpy() == approx(softmax(margins / temperature, axis=1), abs=0.03)


def test_a_word_in_two_scripts_gives_the_pieces_of_its_first(warehouse):
    rows = [("买 t恤 大s xxlarge", "A"), ("café 咖啡", "B")]
    warehouse.load(rows)
    found = warehouse.query("select trim(term) as term from internal.linear_features")
    assert set(found.column("term")) == {term for text, _ in rows for term in features(text)}


def test_probabilities_are_calibrated(warehouse):
    warehouse.load(topical(1500, own=0.1, length=24))
    bands = warehouse.evaluate(topical(3000, seed=1, own=0.1, length=24), save="run").bands
    means = warehouse.query(
        "select avg(confidence) as mean from predictions"
        " group by least(floor(confidence * 5), 4) order by mean"
    )
    gaps = np.subtract(bands.column("accuracy"), means.column("mean"))
    assert np.average(abs(gaps), weights=bands.column("documents")) < 0.05


def test_small_classes_are_heard(warehouse):
    warehouse.load(topical(840, classes="A" * 20 + "B" + "C" * 20 + "D", own=0.3))
    test = topical(200, seed=1, classes="ABCD", own=0.3)
    found = warehouse.classify(test).column("class")
    assert min(f1_score([label for _, label in test], found, average=None)) > 0.85


def test_neither_threads_nor_load_order_change_a_weight(tmp_path):
    rows, weights = topical(600, classes="ABCDEFGHIJ"), []
    for threads, source in (1, rows), (4, rows[::-1]):
        warehouse = Warehouse(tmp_path / f"{threads}.duckdb", threads=threads)
        warehouse.load(source)
        weights.append(warehouse.query("from class_weights, internal.linear_fit order by all").rows)
    assert weights[0] == weights[1]


def test_an_append_gives_the_model_of_a_fresh_load(warehouse):
    rows, weights = topical(90), "from class_weights order by all"
    warehouse.load(rows[:60])
    warehouse.load(rows[60:], append=True)
    with loaded(rows) as fresh:
        assert warehouse.query(weights).rows == fresh.query(weights).rows


@pytest.mark.parametrize(
    "selection", [{"top": 6}, {"metric": "chi2"}, {"exclude": ["美国"]}, {"only": ["健康", "日本"]}]
)
def test_after_a_selection_the_model_sees_nothing_else(example, selection):
    assert example.classify(text="美人")[0]["class"] == "C2"
    selected = set(example.select(**selection).column("term"))
    assert set() < set(example.query("from class_weights").column("term")) <= selected
    assert example.classify(text="美人")[0]["class"] is None


def test_every_interface_gives_the_same_probabilities(warehouse, shell):
    warehouse.load(bilingual(90, 0, "ABC"))
    ((text, _),) = bilingual(1, 1, "ABC")
    (row,) = shell.json("classify", "--text", text, "--top-classes", 4)
    wanted = [(row[f"class{n}"], approx(row[f"confidence{n}"])) for n in ("", "_2", "_3")]
    assert (row["class_4"], row["confidence_4"]) == (None, None)
    assert (
        warehouse.query("from class_probabilities($words)", {"words": text.split()}).rows == wanted
    )
    assert [tuple(row[1:]) for row in warehouse.class_probabilities(text=text).rows] == wanted
    assert warehouse.query("from class_probabilities(['zzz'])").rows == []


def test_knn_gives_every_class_a_probability(example):
    wanted = [("C2", 1), ("C1", 0)]
    assert example.query("from class_probabilities(['美国'], k := 1)").rows == wanted
    assert [row[1:] for row in example.class_probabilities(text="美国", k=1).rows] == wanted


def test_an_explanation_credits_pieces_to_their_words(news):
    terms = [each["term"] for each in news.classify(text="球迷看比赛", explain=True)[0]["terms"]]
    assert set(terms[:2]) == {"球迷", "比赛"}
    assert not {"*球*", "*比赛*"} & set(terms)


def test_a_load_can_build_the_neighbours_alone_and_an_append_keeps_to_that(warehouse):
    rows, questions = topical(90), [text for text, _ in topical(20, seed=1)]
    warehouse.load(rows)
    wanted = warehouse.classify(questions, method="knn").rows
    warehouse.load(rows[:60], replace=True, method="knn")
    warehouse.load(rows[60:], append=True)
    assert not len(warehouse.query("from class_weights"))
    assert warehouse.classify(questions).column("class") == [row[1] for row in wanted]


def test_a_block_keeps_no_row_for_a_feature_that_it_does_not_weigh(warehouse):
    classes = [f"c{number}x" for number in range(80)]
    warehouse.load(topical(1600, classes=classes))
    sizes = (
        "select count(*) from internal.linear_weights",
        "select count(*) from internal.linear_features",
    )
    rows, features = (warehouse.query(sql).rows[0][0] for sql in sizes)
    assert rows < 0.8 * features * len(classes) / 8
    found = warehouse.class_probabilities([text for text, _ in topical(20, 1, classes)]).df()
    assert found.groupby("name").probability.agg(["size", "sum"]).to_numpy() == approx(
        np.tile([80, 1], (20, 1))
    )
