"""`tune` over text options."""

import json
import random

import pytest

from sqlfs.terms import count
from tests.corpora import contents, loaded


def ordered(size, seed):
    """Only the order of two words tells the classes apart."""
    rng = random.Random(seed)
    cores = [("dog bites man", "A"), ("man bites dog", "B")] * (size // 2)
    return [(f"the w{rng.randrange(999)} {core}", label) for core, label in cores]


@pytest.mark.parametrize("test", [(), (ordered(20, 1),)])
def test_each_trial_scores_as_a_load_with_its_options(warehouse, test, monkeypatch):
    warehouse.load(rows := ordered(60, 0))
    warehouse.select(metric="chi2", top=50)
    recount, passes = count.recount_stored, []
    monkeypatch.setattr(count, "recount_stored", lambda *all: passes.append(1) or recount(*all))
    trials = warehouse.tune(*test, ngrams=[2, 1], stopwords=["none", "en"])
    assert (len(trials), len(passes)) == (4, 3)
    for trial in trials:
        words = trial["stopwords"].replace("none", "")
        with loaded(rows, ngrams=trial["ngrams"], stopwords=words) as fresh:
            fresh.select(metric="chi2", top=50)
            assert trial["accuracy"] == fresh.evaluate(*test).accuracy


def test_the_best_text_options_are_stored(warehouse):
    warehouse.load(rows := ordered(60, 0))
    grid = {"tokenizer": ["chars", "auto"], "ngrams": [1, 2], "metric": "chi2", "top": 50}
    trials = warehouse.tune(**grid, method="knn", k=3, folds=2, apply=True, save="grid")
    assert (len(trials), "left out" in trials.notes[0]) == (3, True)
    with loaded(rows, ngrams=2) as fresh:
        fresh.select(metric="chi2", top=50, k=3)
        assert contents(warehouse) == contents(fresh)
    saved = warehouse.query("from evaluations where is_current order by trial")
    assert [json.loads(row["text_options"])["ngrams"] for row in saved] == trials.column("ngrams")
