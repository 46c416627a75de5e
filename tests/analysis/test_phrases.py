"""Phrases, beside counts that are taken from the texts themselves."""

import csv
import random
import re

import pytest

from sqlfs import SqlfsError
from sqlfs.cli.demo import SAMPLE
from tests import oracles

FEEDBACK = SAMPLE.with_name("feedback.csv")
FILLERS = ["昨天", "朋友", "手机", "感觉", "包装", "价格", "客服", "外观"]


def framed(cores, fillers=FILLERS, gap="", times=40):
    rng = random.Random(0)
    return [
        (f"{gap.join(rng.sample(fillers, 2))}，{core}，{gap.join(rng.sample(fillers, 2))}", label)
        for core, label in cores * times
    ]


def test_a_phrase_is_counted_wherever_a_text_has_it(warehouse):
    warehouse.load(FEEDBACK)
    with FEEDBACK.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["district"] == "东区"]
    found = [row for row in warehouse.top(phrases=True, by="district") if row["value"] == "东区"]
    assert len(found) == 40
    for row in found:
        simple = str.maketrans("鮮兩個時", "鲜两个时")
        cells = [
            (row["term"] in r["text"].translate(simple), r["label"] == row["class"]) for r in rows
        ]
        table = [cells.count(cell) for cell in [(1, 1), (1, 0), (0, 1), (0, 0)]]
        assert [row[name] for name in ("n11", "n10", "n01", "n00")] == table
        assert row["score"] == pytest.approx(oracles.class_scores(*table)["chi2"])
    sql = "from top_phrases('chi2', 10, by_column := 'district') where value = '东区'"
    assert warehouse.query(sql).column("term") == [row["term"] for row in found]


def test_fragments_and_covered_phrases_are_left_out(warehouse):
    bad = [
        "待机时间太短了",
        "是我用过的最差的手机壳",
        "我见过的最差的屏幕",
        "屏幕很暗",
        "白天屏幕很暗",
    ]
    warehouse.load(framed([*((core, "差") for core in bad), ("屏幕非常清晰", "好")]))
    found = warehouse.top(phrases=True, class_="差", top=50).column("term")
    assert [each for each in found if "待机" in each] == ["待机时间太短了"]
    assert [each for each in found if "很暗" in each] == ["屏幕很暗"]
    assert not any(re.search("^[的是了]|[的是很太]$", each) for each in found)


def test_a_phrase_is_one_however_it_was_cut(warehouse):
    cores = [("质量 太 差", "差"), ("质量 太差", "差"), ("做工 精细", "好")]
    rows = [(text.replace("，", " ， "), label) for text, label in framed(cores, gap=" ")]
    warehouse.load(rows, tokenizer="whitespace")
    (row,) = warehouse.top(phrases=True, class_="差", top=1)
    assert (row["term"], row["n11"]) == ("质量太差", 80)


def test_english_phrases_are_whole_words_in_one_clause(warehouse):
    cores = [("the Battery life is short", "bad"), ("my battery lifetime, life", "good")]
    warehouse.load(framed(cores, ["red", "blue", "big", "old", "new", "fine", "odd", "tiny"], " "))
    assert warehouse.top(phrases=True, class_="bad", top=1)[0]["term"] == "battery life is short"
    row = warehouse.term("Battery  LIFE")[0]
    assert (row["class"], row["n11"], row["n10"]) == ("bad", 40, 0)


def test_term_finds_a_phrase_and_shows_it_as_written(warehouse):
    rows = [
        ("這菜不新鮮", "差"),
        ("还不新鲜呢", "差"),
        ("不，新鲜的很", "好"),
        ("等了11个小时", "好"),
    ]
    warehouse.load(rows)
    row = warehouse.term("不新鲜", width=1)[0]
    assert (row["class"], row["n11"], row["n10"]) == ("差", 2, 0)
    assert {each["passage"] for each in row["passages"]} == {"菜不新鮮", "还不新鲜呢"}
    with pytest.raises(SqlfsError, match="no document has it as a phrase"):
        warehouse.term("1个小时")


def test_a_tokenizer_that_keeps_no_order_is_named(warehouse):
    warehouse.load(FEEDBACK, tokenizer="chars")
    with pytest.raises(SqlfsError, match=r"^Phrases need words in order"):
        warehouse.top(phrases=True)
    assert len(warehouse.export(warehouse.path.with_name("snapshot.duckdb"))) == 1
