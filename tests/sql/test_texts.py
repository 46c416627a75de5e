"""Raw text in SQL alone."""

import csv

import pytest
from pytest import approx

from sqlfs import SqlfsError
from sqlfs.cli.demo import SAMPLE
from sqlfs.settings import WORD_RULES, TextOptions
from sqlfs.text.folding import terms_in
from sqlfs.text.tokenizer import Tokenizer
from sqlfs.text.wordlists import with_lists_read

TEXTS = [
    "我们在北京吃烤鸭，ＯＫ！The Café is good",
    "银行的利率很低。It's 3.5% of soft\u00adware",
    "Привет, мир ①\u3000好",
    "……",
    "颱風&amp;nbsp;導致A股和T恤衫👍🏽👨‍👩‍👧 I don’t like C++&#44; COVID-19 or caf&eacute;",
    "见 https://Example.com/a?b=1&c=2，或 a.b@x.org. これはペン ง่าย ❤️",
]


def over(warehouse, texts, sql):
    values = {"docs": list(range(len(texts))), "texts": texts}
    return warehouse.query(
        f"with asked as (select unnest($docs) as doc, unnest($texts) as text) {sql}", values
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        dict.fromkeys(WORD_RULES, False),
        {"tokenizer": "whitespace"},
        {"tokenizer": "chars"},
        {"ngrams": 3, "stopwords": ["我们", "The", "的"]},
        {"min_length": 2, "han_only": True},
        {"user_dict": ["吃烤鸭 99999", "software"]},
    ],
)
def test_the_corpuss_own_texts_are_cut_as_python_cut_them(warehouse, options):
    warehouse.load(list(zip(TEXTS, "ABABAB", strict=True)), **options)
    wanted = Tokenizer(TextOptions(**with_lists_read(options)))(TEXTS)
    found = dict(over(warehouse, TEXTS, "from internal.tokenize('asked')").rows)
    for doc, lines in enumerate(wanted):
        assert found.get(doc, []) == terms_in(lines)


def test_new_texts_get_the_classes_that_the_command_gives(warehouse):
    with SAMPLE.open(encoding="utf-8") as file:
        rows = [tuple(row.values()) for row in csv.DictReader(file)]
    rows = [tuple(sorted(row, key=len, reverse=True)) for row in rows]
    warehouse.load(rows[::2])
    texts = [text for text, _ in rows[1::2]]
    in_sql = over(warehouse, texts, "from classify_texts('asked')").column("class")
    agreeing = map(str.__eq__, in_sql, warehouse.classify(texts).column("class"), strict=True)
    assert sum(agreeing) >= 0.97 * len(texts)


def test_every_row_gets_an_answer(news):
    found = over(news, ["球迷 比赛", None, "", "zzz", "利率" * 100], "from classify_texts('asked')")
    assert found.column("class") == ["体育", None, None, None, "财经"]
    wanted = news.classify(text="球迷 比赛").without("name")[0]
    assert news.query("from classify_text('球迷 比赛')")[0] == approx(wanted)
    assert news.query("from classify_text(null)").rows == [(None, None, None)]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"stem": True}, "--stem"),
        ({"strip_html": True}, "--strip-html"),
        ({"strip_patterns": "x"}, "--strip-pattern"),
        ({"pos": "n"}, "--pos"),
        ({"user_dict": ["C++"]}, "--user-dict"),
    ],
)
def test_an_option_that_sql_cannot_follow_is_named(example, options, named):
    example.load(**options)
    with pytest.raises(SqlfsError, match=named):
        example.query("from classify_text('美国')")
