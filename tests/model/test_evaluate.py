import random

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from sqlfs import SqlfsError, UsageError, Warehouse
from sqlfs.settings import METHODS
from tests.corpora import loaded, topical


def noise(size=200):
    rng = random.Random(1)
    return [
        (" ".join(f"w{t}" for t in rng.sample(range(5000), 400)), "AB"[i % 2]) for i in range(size)
    ]


def test_the_figures_are_scikit_learns(warehouse):
    training = topical(80, classes="AABC", own=0.1)
    warehouse.load(training)
    test = [*topical(60, seed=1, classes="ABD", own=0.1), ("unknown", "A"), training[0]]
    result = warehouse.evaluate(test)
    truth = [label for _, label in test]
    predicted = [label or "" for label in warehouse.classify(test).column("class")]
    assert (result.documents, result.overlap) == (62, 1)
    assert result.unclassified == predicted.count("") > 0
    assert result.accuracy == approx(metrics.accuracy_score(truth, predicted))
    assert result.baseline == approx(truth.count("A") / 62)
    assert result.notes[0] == "The corpus lacks these classes, so they count as wrong: D"
    assert result.notes[1].startswith("1 of these documents also stand in the corpus.")
    labels = list("ABCD")
    *wanted, sizes = metrics.precision_recall_fscore_support(
        truth, predicted, labels=labels, average=None, zero_division=0
    )
    assert [result.classes.column(n) for n in ("precision", "recall", "f1")] == list(
        map(approx, wanted)
    )
    assert result.classes.column("documents") == list(sizes)
    assert result.macro_f1 == approx(wanted[2].mean())
    pairs = list(zip(truth, predicted, strict=True))
    assert {(t, p or ""): n for t, p, n in result.confusion.rows} == {
        p: pairs.count(p) for p in pairs
    }
    assert sum(result.bands.column("documents")) == 62 - result.unclassified


def test_accuracy_rises_with_confidence(warehouse):
    warehouse.load(topical(600, own=0.1))
    bands = warehouse.evaluate(topical(1500, seed=1, own=0.1)).bands
    *_, low, middle, high = bands.column("accuracy")
    assert low + 0.1 < middle < high - 0.1


@pytest.mark.parametrize("model", [{}, {"top": 50}, {"top": 50, "method": "knn"}])
def test_random_labels_score_at_chance_on_every_path(warehouse, model):
    rows = noise()
    warehouse.load(rows)
    warehouse.select(**model)
    assert 0.37 < warehouse.evaluate(folds=3).accuracy < 0.63
    own = warehouse.classify(folds=2)
    assert own.column("true_class") == [label for _, label in rows]
    assert 0.37 < np.mean([row["class"] == row["true_class"] for row in own]) < 0.63
    assert max(warehouse.tune(folds=2, top=50, k=5, metric="chi2").column("accuracy")) < 0.63
    if "method" not in model:
        # Calibration that had seen its documents' labels would find the margins trustworthy.
        assert own.df().confidence.mean() < 0.75
        assert 0.3 < len(warehouse.audit(folds=2)) / len(rows) < 0.7


def test_top_3_accuracy_and_the_cut_off_are_what_the_answers_give(warehouse):
    warehouse.load(topical(500, classes="ABCDE", own=0.12))
    test = [*topical(400, seed=1, classes="ABCDE", own=0.12), ("?", "A")]
    result = warehouse.evaluate(test, target_accuracy=0.9, save="run")
    answers, truth = warehouse.classify(test, top_classes=3).df(), [label for _, label in test]
    among = answers[["class", "class_2", "class_3"]].eq(truth, axis=0).any(axis=1)
    assert result.accuracy < result.top3_accuracy == approx(among.mean())
    saved = warehouse.query("from predictions order by position").df()
    assert saved[["class_2", "confidence_3"]].equals(answers[["class_2", "confidence_3"]])

    curve = warehouse.query("select * exclude (run) from accuracy_by_coverage order by 1")
    for row in *result.coverage, result.cutoff, *list(curve)[::40]:
        kept = answers.confidence >= row["min_confidence"]
        assert (row["coverage"], row["accuracy"]) == approx(
            (kept.mean(), (answers["class"] == truth)[kept].mean())
        )
    assert result.cutoff == next(row for row in curve if row["accuracy"] >= 0.9)
    assert 0 < result.cutoff["coverage"] < 1


def test_a_target_out_of_reach_is_said_to_be(example):
    result = example.evaluate([("美国", "C1")], target_accuracy=0.9)
    assert (result.cutoff, result.notes) == (None, ["No cut-off reaches an accuracy of 0.9."])


def test_tuning_never_has_to_give_up_the_default(news):
    trials = news.tune(holdout=0.3, method="linear", apply=True)
    assert (trials[0]["top"], trials[0]["best"]) == (None, True)
    assert news.query("select pieces from settings").rows == [(True,)]


def test_identical_texts_stay_in_one_fold(warehouse):
    warehouse.load([(f"{index}only", "AB"[index % 2]) for index in range(20)] * 3)
    assert warehouse.evaluate(folds=4).unclassified == 60


def test_a_holdout_is_stratified_and_equals_a_fresh_model_without_it(warehouse):
    rows = topical(200, classes="AAAB", own=0.1)
    warehouse.load(rows)
    result = warehouse.evaluate(holdout=0.2, save="held")
    assert result.classes.column("documents") == [30, 10]
    saved = warehouse.query("from predictions order by position")
    held = [int(name.split(":")[1]) - 1 for name in saved.column("name")]
    with loaded([row for index, row in enumerate(rows) if index not in held]) as rest:
        fresh = rest.classify([rows[index][0] for index in held])
    assert saved.column("similarity") == approx(fresh.column("similarity"))
    assert saved.column("class") == fresh.column("class")


def test_the_seed_fixes_the_split(news):
    first, again, other = (news.evaluate(folds=2, seed=seed) for seed in (1, 1, 2))
    assert first.documents == 240
    assert first.confusion == again.confusion != other.confusion


def test_folds_may_hold_out_a_whole_class(warehouse):
    warehouse.load([("a b", "A"), ("a c", "A"), ("a d", "B")])
    assert warehouse.evaluate(folds=3, method="blend").documents == 3
    with pytest.raises(SqlfsError, match="too few distinct texts for 4 folds"):
        warehouse.evaluate(folds=4)


def test_a_saved_run_can_be_queried_and_saved_again(example):
    example.evaluate([("美国", "C1")], save="run")
    example.evaluate([("美国", "C1"), ("健康", "C1")], save="run", k=3)
    example.classify(text="富强", save="unlabelled")
    errors = example.query("select name, excerpt from predictions where class != true_class")
    assert errors.rows == [("text:1", "美国")]
    saved = example.query("select run, k, documents, accuracy from evaluations order by run")
    assert saved.rows == [("run", 3, 2, 0.5), ("unlabelled", None, 1, None)]
    assert example.query("select recall from class_results where class = 'C1'").rows == [(0.5,)]


def test_a_source_and_a_split_exclude_each_other(example):
    with pytest.raises(UsageError, match="not both"):
        example.evaluate([("美国", "C2")], folds=2)


def test_each_trial_scores_as_its_own_evaluation_would(warehouse):
    warehouse.load(topical(120, own=0.1))
    grid = {"metric": ["mi"], "top": [10, 60], "k": [1, 7]}
    trials = warehouse.tune(**grid, folds=2, save="grid", apply=True, score="macro_f1")
    assert len(trials) == 2 * 6
    (best,) = (row for row in trials if row["best"])
    assert best["macro_f1"] == max(trials.column("macro_f1"))
    assert warehouse.evaluate(folds=2).macro_f1 == best["macro_f1"]
    saved = warehouse.query("select trial, accuracy from evaluations order by trial")
    assert saved.rows == [(row["trial"], row["accuracy"]) for row in trials]
    for trial in list(trials)[5::2]:
        warehouse.select(metric="mi", top=trial["top"], k=trial["k"], method=trial["method"])
        assert warehouse.evaluate(folds=2).accuracy == trial["accuracy"]


def test_sizes_past_the_vocabulary_share_a_model_and_still_score_as_their_own(warehouse):
    warehouse.load(topical(120, own=0.1))
    trials = warehouse.tune(metric="chi2", top=[20, 10**5, 10**6], k=5, folds=2)
    assert trials.column("top") == [20] * 4 + [10**5] * 4 + [10**6] * 4
    for trial in list(trials)[8:]:
        warehouse.select(metric="chi2", top=10**6, k=5, method=trial["method"])
        assert warehouse.evaluate(folds=2).macro_f1 == trial["macro_f1"]


@pytest.mark.parametrize("method", ["bayes", "blend", "linear"])
def test_among_many_classes_the_first_places_are_those_of_all_probabilities(warehouse, method):
    classes = [f"c{number}x" for number in range(150)]
    warehouse.load(topical(600, classes=classes, own=0.1))
    texts = [text for text, _ in topical(40, 1, classes, own=0.1)]
    every = warehouse.class_probabilities(texts, method=method).df().groupby("name")
    assert every.probability.sum().to_numpy() == approx(1)
    for row in warehouse.classify(texts, method=method, top_classes=3):
        wanted = every.get_group(row["name"])[:3]
        assert [row[f"class{n}"] for n in ("", "_2", "_3")] == list(wanted["class"])
        assert [row[f"confidence{n}"] for n in ("", "_2", "_3")] == approx(list(wanted.probability))


def test_tuning_on_a_test_source_changes_nothing(warehouse):
    warehouse.load(topical(60, own=0.1))
    before, test = warehouse.path.read_bytes(), topical(60, seed=1, own=0.1)
    trials = warehouse.tune(test, metric="docs", top=20, k=5, weighting="tfidf", exact=True)
    assert trials.column("method") == list(METHODS)
    assert warehouse.path.read_bytes() == before
    warehouse.select(metric="docs", top=20, k=5, weighting="tfidf", exact=True)
    assert warehouse.evaluate(test).accuracy == trials[0]["accuracy"]


def test_folds_side_by_side_answer_as_they_do_in_turn(warehouse):
    warehouse.load(topical(200, own=0.1))
    grid = {"metric": ["ig", "chi2"], "top": [10, 60], "k": 3, "ngrams": [1, 2], "folds": 3}
    alone, together = (Warehouse(warehouse.path, threads=threads) for threads in (1, 3))
    assert together.classify(folds=3).rows == alone.classify(folds=3).rows
    assert together.tune(**grid).rows == alone.tune(**grid).rows


def test_trials_share_scores_only_under_one_metric(warehouse):
    warehouse.load(topical(150, own=0.1))
    for trial in warehouse.tune(metric=["ig", "pmi"], top=[8, 30], method="linear", folds=2):
        warehouse.select(metric=trial["metric"], top=trial["top"])
        assert warehouse.evaluate(folds=2).macro_f1 == trial["macro_f1"]
