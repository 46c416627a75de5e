"""Several classes for a document, through each interface, beside scikit-learn and NumPy."""

import json
import pickle
import subprocess
from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy import special
from sklearn import metrics
from sklearn.datasets import load_svmlight_file
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import MultiLabelBinarizer

from sqlfs import Classifier, SqlfsError, UsageError, Warehouse
from sqlfs.sklearn import SqlfsClassifier
from tests import oracles
from tests.corpora import tagged

TRAIN, TEST = tagged(400, negatives=0.1), [*tagged(120, seed=1, negatives=0.1), ("?", ["new"])]
TEXTS = [text for text, _ in TEST]


@pytest.mark.parametrize(("method", "least"), [("linear", 0.8), ("knn", 0.7)])
def test_the_figures_are_scikit_learns(tags, method, least):
    result = tags.evaluate(TEST, method=method, save="run")
    answers = tags.classify(TEXTS, method=method)
    binarizer = MultiLabelBinarizer().fit(
        [labels for _, labels in TEST] + answers.column("classes")
    )
    truth = binarizer.transform([labels for _, labels in TEST])
    given = binarizer.transform(answers.column("classes"))
    best = {}
    for row in tags.class_probabilities(TEXTS, method=method):
        best.setdefault(row["name"], row["class"])
    firsts = [best.get(f"text:{n}") in own for n, (_, own) in enumerate(TEST, 1) if own]
    assert (result.micro_f1, result.macro_f1, result.exact_match) == pytest.approx(
        [metrics.f1_score(truth, given, average=way) for way in ("micro", "macro")]
        + [metrics.accuracy_score(truth, given)]
    )
    assert result.precision_at_1 == pytest.approx(np.mean(firsts))
    *shares, sizes = metrics.precision_recall_fscore_support(
        truth, given, average=None, zero_division=0
    )
    assert np.array([row[1:] for row in result.classes.rows]) == pytest.approx(
        np.array([sizes, *shares]).T
    )
    assert result.micro_f1 > least
    saved = tags.query("from class_results order by class").without("run")
    assert saved.rows == result.classes.rows
    assert tags.query("select micro_f1 from evaluations").rows == [(result.micro_f1,)]


def test_a_probability_is_the_sigmoid_of_the_stored_weights(tags):
    words = TEXTS[0].split()
    factors = dict(tags.query("select trim(term), factor from internal.linear_features").rows)
    counts = Counter([*words, *oracles.pieces(words)])
    inputs = {t: (1 + np.log(n)) * factors[t] for t, n in counts.items() if t in factors}
    docs = sum(words[0] in text.split() for text, _ in TRAIN)
    assert factors[words[0]] == pytest.approx(np.log(401 / docs))
    products = defaultdict(float)
    for name, term, weight in tags.query("from class_weights").rows:
        products[name] += inputs.get(term, 0) * weight / np.linalg.norm(list(inputs.values()))
    expected = {}
    for row in tags.query("from internal.linear_fit"):
        margin = products[row["class"]] + row["intercept"]
        bent = margin + row["shift"] + row["steepening"] * min(margin + 0.5, 0)
        expected[row["class"]] = special.expit(bent / row["temperature"])
    found = {row["class"]: row["probability"] for row in tags.class_probabilities(text=TEXTS[0])}
    assert found == pytest.approx(expected, abs=1e-6)


def test_probabilities_are_right_as_often_as_they_say(warehouse):
    warehouse.load(tagged(3000))
    test = tagged(1000, seed=1)
    rows = warehouse.class_probabilities([text for text, _ in test]).df()
    rows["is_label"] = [
        c in test[int(n[5:]) - 1][1] for n, c in zip(rows.name, rows["class"], strict=True)
    ]
    unsure = rows[rows.probability.between(0.02, 0.98)]
    bands = unsure.groupby(unsure.probability > 0.5)[["probability", "is_label"]].mean()
    assert len(bands) == 2
    assert (bands.probability - bands.is_label).abs().max() < 0.15


def test_a_neighbour_votes_for_each_of_its_classes(tags):
    tokens = {"tokens": TEXTS[0].split()}
    near = tags.query("from neighbors($tokens, 5)", tokens)
    expected = Counter()
    for row in near:
        for label in TRAIN[row["doc"] - 1][1]:
            expected[label] += row["similarity"] ** 3 / np.sum(
                np.array(near.column("similarity")) ** 3
            )
    found = tags.query("from class_probabilities($tokens, k := 5) where probability > 0", tokens)
    assert dict(found.rows) == pytest.approx(expected)


def test_the_threshold_has_the_best_f1(tags):
    rng = np.random.default_rng(0)
    confidence = rng.random(20_000) ** 3
    is_label = rng.random(20_000) < confidence**0.5
    sql = """with tried as (select unnest($c) as confidence, unnest($l) as is_label)
        from internal.best_threshold('tried', $labels)"""
    values = {"c": confidence.tolist(), "l": is_label.tolist(), "labels": int(is_label.sum())}
    ((threshold,),) = tags.query(sql, values).rows
    best = max(metrics.f1_score(is_label, confidence >= step / 100) for step in range(1, 100))
    assert metrics.f1_score(is_label, confidence >= threshold) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("least", [0.001, 0.1, 0.9])
def test_min_confidence_overrides_the_threshold(tags, least):
    expected = defaultdict(list)
    for name, label, probability in tags.class_probabilities(TEXTS).rows:
        expected[name] += [label] * (probability >= least)
    for row in tags.classify(TEXTS, min_confidence=least):
        assert row["classes"] == expected[row["name"]]
        assert row["class"] == next(iter(row["classes"]), None)


def test_the_best_class_is_kept_unless_the_corpus_has_negative_examples(tags):
    assert tags.classify(["w1 w2 w3", "?"]).column("classes") == [[], []]
    tags.load(tagged(400), replace=True)
    assert [len(each) for each in tags.classify(["w1 w2 w3", "?"]).column("classes")] == [1, 0]


@pytest.mark.parametrize("method", ["linear", "knn"])
def test_each_class_is_explained(tags, method):
    (row,) = tags.classify(text="a1 a2 b1 b2", explain=True, top_classes=2, method=method)
    assert sorted(row["classes"]) == ["A", "B"]
    for name, confidence in (
        (row["class"], row["confidence"]),
        (row["class_2"], row["confidence_2"]),
    ):
        own = [part for part in row["terms"] if part["class"] == name]
        assert sum(part["contribution"] for part in own) == pytest.approx(confidence)
        assert own[0]["term"][0] == name.lower()
    sql = "from explain_class(['a1', 'a2', 'b1', 'b2'], method := $method)"
    assert tags.query(sql, {"method": method}).column("term")[0] == row["terms"][0]["term"]


def test_a_bare_client_and_a_model_file_give_the_same_classes(tags, client, tmp_path):
    expected = tags.classify(TEXTS, top_classes=2)
    tags.export(model := tmp_path / "model.duckdb", format="model")
    script = """if True:
        import duckdb, json, sys
        db = duckdb.connect(sys.argv[1], read_only=True)
        rows = "select generate_subscripts($1, 1) as doc, unnest($1) as text"
        db.execute("create temp table t as " + rows, [json.loads(sys.argv[2])])
        print(json.dumps(db.execute("select classes from classify_texts('t')").fetchall()))
    """
    for path in tags.path, model:
        printed = subprocess.check_output([client, "-c", script, path, json.dumps(TEXTS)])
        assert [each for (each,) in json.loads(printed)] == expected.column("classes")
    assert Warehouse(model).classify(TEXTS).column("classes") == expected.column("classes")
    few = Classifier(model).classify(TEXTS[-16:], top_classes=2).without("name", "similarity")
    assert few.columns == ["class", "classes", "confidence", "class_2", "confidence_2"]
    for ours, theirs in zip(
        few.rows, expected.without("name", "similarity").rows[-16:], strict=True
    ):
        assert ours[:2] == theirs[:2]
        assert ours[2:] == pytest.approx(theirs[2:])


def test_folds_spread_rare_labels_and_leak_nothing(warehouse):
    rng = np.random.default_rng(0)
    rows = [(text, list(rng.choice(list("ABCDEF"), 2, replace=False))) for text, _ in TRAIN]
    rows += [(f"rare{n} only{n} copy{copy}", ["A", f"R{n}"]) for n in range(10) for copy in (1, 2)]
    warehouse.load(rows)
    answers = warehouse.classify(folds=2, min_confidence=0.011).rows[400:]
    assert all(row[-1][1] in row[2] for row in answers)
    assert warehouse.evaluate(folds=2).precision_at_1 < 0.47


def test_tune_scores_by_micro_f1(tags):
    trials = tags.tune(TEST, metric="chi2", top=[5, 200], k=[1, 10], apply=True, save="grid")
    assert set(trials.column("method")) == {"knn", "linear"}
    (best,) = (row for row in trials if row["best"])
    assert best["micro_f1"] == max(trials.column("micro_f1"))
    assert tags.evaluate(TEST).micro_f1 == pytest.approx(best["micro_f1"])


def test_what_needs_one_class_is_refused(tags):
    with pytest.raises(UsageError, match="gives one class"):
        tags.select(method="bayes")
    with pytest.raises(UsageError, match="--target-accuracy is for one class"):
        tags.evaluate(target_accuracy=0.9)
    with pytest.raises(SqlfsError, match="linear and knn"):
        tags.query("from classify(['a1'], method := 'blend')")


def test_audit_finds_a_missing_and_a_doubtful_label(tags):
    tags.load([("a1 a2 a1 b1 b2 b1", ["A"]), ("c1 c2 c1", ["C", "B"])], append=True)
    found = {(r["kind"], r["excerpt"], r["class"], r["other_class"]) for r in tags.audit(top=3)}
    assert ("missing", "a1 a2 a1 b1 b2 b1", "A", "B") in found
    assert ("mislabelled", "c1 c2 c1", "B", "C") in {
        (r["kind"], r["excerpt"], r["class"], r["other_class"]) for r in tags.audit()
    }


def test_the_estimator_takes_and_gives_an_indicator_matrix():
    binarizer = MultiLabelBinarizer(classes=list("ABCDEFGHIJKZ"))
    texts, y = [text for text, _ in TRAIN], binarizer.fit_transform([own for _, own in TRAIN])
    model = pickle.loads(pickle.dumps(SqlfsClassifier().fit(texts, y)))
    given, probabilities = model.predict(TEXTS[:-1]), model.predict_proba(TEXTS[:-1])
    assert given.shape == probabilities.shape == model.decision_function(TEXTS[:-1]).shape
    assert probabilities[given == 1].min() > probabilities[given == 0].max()
    assert cross_val_score(SqlfsClassifier(), texts, y, cv=2, scoring="f1_micro").min() > 0.7


def test_exports_hold_every_label(tags, tmp_path):
    tags.export(tmp_path / "m.libsvm")
    _, labels = load_svmlight_file(tmp_path / "m.libsvm", multilabel=True)
    lists = [own for _, own in TRAIN]
    assert [[chr(65 + int(x)) for x in own] for own in labels] == lists == tags.matrix().classes
    tags.export(tmp_path / "copy.duckdb", format="warehouse")
    assert Warehouse(tmp_path / "copy.duckdb").evaluate(TEST) == tags.evaluate(TEST)
    files = tags.export(tmp_path / "tables", format="csv").column("file")
    assert {"doc_classes.csv", "class_pairs.csv"} <= {file.rpartition("/")[2] for file in files}
