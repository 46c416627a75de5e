"""Passages that documents repeat, and the words that only look like them."""

import random

import pytest

from sqlfs import Classifier
from sqlfs.cli.demo import SAMPLE
from sqlfs.terms import boilerplate
from tests.corpora import topical

NAMES = ["张三", "李四", "王小明", "赵六", "孙琳", "周杰", "吴芳", "郑伟", "冯晓", "陈晨"]
TEMPLATES = {
    "A": lambda rng: f"\n本站搜索共找到{rng.randrange(9999)}个相关网页，版权所有请勿转载",
    "B": lambda rng: f"（责任编辑：{rng.choice(NAMES)}）",
    "C": lambda rng: (
        f"\nCatalogue {rng.randrange(99)}\nhttps://example.com/{rng.choice('xyz')}.html"
    ),
    "D": lambda rng: "",
}


def spelt(text):
    """Letters in place of the digits, which boilerplate ignores."""
    return text.translate(str.maketrans("0123456789", "klmnopqrst"))


def corpus(size=240, seed=0):
    rng = random.Random(seed)
    bare = [(spelt(text), label) for text, label in topical(size, seed, "ABCD", 20)]
    bare = [
        (f"{text}。今天{rng.choice(NAMES)[0]}队的比赛" if c == "D" else text, c) for text, c in bare
    ]
    return bare, [(text + TEMPLATES[label](rng), label) for text, label in bare]


def counts(warehouse):
    return warehouse.query("select doc, term, count from term_doc order by all").rows


def test_audit_shows_each_passage_whole_and_no_topic_word(warehouse):
    warehouse.load(corpus()[1])
    found = {row["class"]: row for row in warehouse.audit() if row["kind"] == "boilerplate"}
    assert {name: row["score"] for name, row in found.items()} == {"A": 1, "B": 1, "C": 1}
    assert found["A"]["excerpt"].endswith("个相关网页，版权所有请勿转载")
    assert found["B"]["excerpt"] in {f"（责任编辑：{name}）" for name in NAMES}
    assert "\nhttps://example.com/" in found["C"]["excerpt"]


def test_stripping_gives_the_counts_of_the_bare_texts(warehouse):
    (bare, rows), (more_bare, more) = corpus(), corpus(4, seed=1)
    warehouse.load(bare + more_bare)
    expected = counts(warehouse)
    warehouse.load(rows, strip_boilerplate=True, replace=True)
    warehouse.load(more, append=True)
    assert counts(warehouse) == expected
    assert warehouse.query("select text from documents limit 1").rows == [rows[0][:1]]
    assert not any(warehouse.check().column("faults"))
    warehouse.load(strip_boilerplate=False)
    assert counts(warehouse) != expected
    warehouse.load(strip_boilerplate=True)
    assert counts(warehouse) == expected


def test_new_documents_are_stripped_through_every_interface(warehouse, tmp_path):
    warehouse.load(corpus()[1], strip_boilerplate=True)
    warehouse.export(model := tmp_path / "model.duckdb", format="model")
    text = "al am（责任编辑：比赛）"
    expected = warehouse.classify(text="al am")[0]["confidence"]
    for answer in (
        warehouse.classify(text=text),
        warehouse.query("from classify_text($text)", {"text": text}),
        Classifier(model).classify(text=text),
    ):
        assert answer[0]["confidence"] == pytest.approx(expected)


def test_each_fold_learns_from_its_training_part(warehouse, monkeypatch):
    warehouse.load(corpus()[1], strip_boilerplate=True)
    learn, seen = boilerplate.learn, []

    def watched(db):
        learn(db)
        seen.append(set(db.query("from memory.boilerplate_sample").column("text")))

    monkeypatch.setattr(boilerplate, "learn", watched)
    assert warehouse.evaluate(folds=2).accuracy > 0.9
    assert [len(part) for part in seen] == [120, 120]
    assert seen[0].isdisjoint(seen[1])


def test_what_short_texts_really_say_is_kept(warehouse):
    warehouse.load(SAMPLE.with_name("feedback.csv"), strip_boilerplate=True)
    shapes = warehouse.query("from internal.templates").column("shape")
    assert shapes == ["客服热线转来", "工单编号0"]


def test_a_saved_finding_goes_with_its_last_document(warehouse):
    def quoted():
        found = warehouse.query("select excerpt from findings where name is null and excerpt > ''")
        return "".join(found.column("excerpt"))

    warehouse.load(corpus()[1])
    warehouse.audit(save="audit", folds=2)
    assert "版权所有" in quoted()
    warehouse.remove(classes="A")
    assert ("版权所有" in quoted(), "责任编辑" in quoted()) == (False, True)
