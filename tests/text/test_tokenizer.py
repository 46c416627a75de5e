import re
import unicodedata
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlfs import SourceError, UsageError
from sqlfs.settings import TextOptions
from sqlfs.text.folding import terms_in
from sqlfs.text.markup import visible_text
from sqlfs.text.tokenizer import Tokenizer
from sqlfs.text.wholes import MIXED_WORDS
from sqlfs.text.wordlists import as_terms, dictionary_entries, read_stopwords, with_lists_read

mixed_texts = st.text(
    alphabet="我们中国人银行aBzＡ１9 .,，。é\u0301пЯ\n-_😀'+@颱股の\0\1\2", max_size=30
)


def terms(text, **options):
    (lines,) = Tokenizer(TextOptions(**with_lists_read(options)))([text])
    return terms_in(lines)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("我们在北京吃烤鸭。", "我们 在 北京 吃 烤鸭"),
        ("猫 吃 鱼，Café　ＡＢＣ！", "猫 吃 鱼 café abc"),
        ("Привет, мир! नमस्ते 한국어", "привет мир नमस्ते 한국어"),
        ("用iPhone15喝café吧", "用 iphone15 喝 café 吧"),
        ("cafe\u0301 soft\u00adware ﬁne", "café software fine"),
        ("好吃❤️ (￣▽￣) …… \x1b", "好吃 ❤"),
        ("⽇本", "日本"),
    ],
)
def test_the_default_gives_folded_words(text, wanted):
    assert terms(text) == wanted.split()


RULES = [
    ("emoji", "好👍👍🏽👨‍👩‍👧🇨🇳🇫🇷❤️a", "好 👍 👍🏽 👨‍👩‍👧 🇨🇳 🇫🇷 ❤ a", "好 a"),
    ("simplify", "颱風導致", "台风 导致", "颱 風導致"),
    ("compounds", "Ａ股 NBA股票 T恤衫", "a股 nba 股票 t恤衫", "a 股 nba 股票 t 恤衫"),
    ("compounds", "'I don’t' C++/C#, COVID-19", "i don't c++ c# covid-19", "i don t c c covid 19"),
    (
        "entities",
        "a&nbspb&amp;lt;&#22909; caf&eacute;",
        "a b 好 café",
        "a nbspb amp lt 22909 caf eacute",
    ),
    (
        "links",
        "见http://x.cn/a?b=1&copy=2。",
        "见 http://x.cn/a?b=1&copy=2",
        "见 http x cn a b 1 copy 2",
    ),
    ("links", "(A.b@x.org) www.x.cn.", "a.b@x.org www.x.cn", "a b x org www x cn"),
    ("script_pairs", "これはpenと本 ง่าย", "これ れは pen と 本 ง่ ่า าย", "これはpenと 本 ง่าย"),
]


@pytest.mark.parametrize(("rule", "text", "wanted", "without"), RULES)
def test_each_rule_for_words_can_be_turned_off(rule, text, wanted, without):
    assert terms(text) == wanted.split()
    assert terms(text, **{rule: False}) == without.split()


def test_the_mixed_words_are_jiebas():
    path = Path(find_spec("jieba").origin).with_name("dict.txt")
    words = re.findall(r"^(?=\S*[A-Za-z]\S* )(?=\S*[一-鿿])\S+", path.read_text("utf-8"), re.M)
    assert sorted({word.lower() for word in words}) == sorted(MIXED_WORDS)


def test_typed_words_follow_the_rules():
    assert as_terms(TextOptions(), ["颱風", "Don’t", "❤️"]) == ["台风", "don't", "❤"]
    assert terms("颱風導致", stopwords=["導致"], user_dict=["颱風 9"]) == ["台风"]


@settings(max_examples=200)
@given(st.lists(mixed_texts, max_size=5))
def test_a_text_is_cut_alike_whatever_stands_around_it(texts):
    together = Tokenizer(TextOptions())(texts)
    assert list(map(terms_in, together)) == [terms(text) for text in texts]


@settings(max_examples=200)
@given(mixed_texts)
def test_options_that_drop_nothing_give_the_same_words(text):
    words = terms(text)
    assert terms(text, stopwords=["absent"]) == words
    assert [term for term in terms(text, ngrams=2) if " " not in term] == words
    assert terms(unicodedata.normalize("NFKC", text)) == words


@settings(max_examples=200)
@given(st.text(alphabet="abcT019 .%+#-_&", max_size=30))
def test_english_is_cut_alike_with_or_without_chinese_beside_it(text):
    assert terms(f"{text}。中国") == [*terms(text), "中国"]


@pytest.mark.parametrize(
    ("options", "text", "wanted"),
    [
        ({"tokenizer": "whitespace"}, "Ａ b,　C++\nb,", "Ａ|b,|C++|b,"),
        ({"tokenizer": "jieba"}, "T恤涨了3.5%，好！", "t恤|涨|了|3.5%|好"),
        ({"tokenizer": "chars"}, "好吃吗，OK café", "好|吃|吗|好吃|吃吗|ok|café"),
        ({"min_length": 2}, "猫 喜欢 a fish", "喜欢|fish"),
        ({"han_only": True}, "猫 cat 3只", "猫|只"),
        ({"ngrams": 3}, "a b\nc, d 好", "a|b|c|d|好|a b|b c|d 好|a b c"),
        ({"ngrams": 2, "stopwords": ["Of"]}, "bank of new york", "bank|new|york|new york"),
        ({"stem": True}, "Running studies 学习", "run|studi|学习"),
        ({"pos": ["n"]}, "我们在北京吃烤鸭 café", "北京|烤鸭"),
        ({"pos": ["v", "eng"], "tokenizer": "jieba"}, "我们吃烤鸭 ok", "吃|ok"),
        ({"strip_html": True}, "<p>a&amp;b</p><p>c<script>x</script>&nbsp;1 < 2", "a&b|c|1|2"),
        ({"strip_patterns": ["^From:.*$"]}, "a\nFrom: me\nb", "a|b"),
        ({"stopwords": "zh"}, "这个不好吃，但是很好", "不|好吃|好"),
        ({"stopwords": "en"}, "It is not the movie", "not|movie"),
    ],
)
def test_text_options(options, text, wanted):
    assert terms(text, **options) == wanted.split("|")


@pytest.mark.parametrize("tokenizer", ["auto", "jieba"])
def test_a_user_dictionary_adds_words_to_its_own_tokenizer_alone(tokenizer):
    entries = ["蓝莓云盘 1000", "5G网络", "小青柑 50 nz"]
    text = "蓝莓云盘的5G网络和小青柑"
    assert terms(text, tokenizer=tokenizer, user_dict=entries) == [
        "蓝莓云盘",
        "的",
        "5g网络",
        "和",
        "小青柑",
    ]
    assert "蓝莓云盘" not in terms(text, tokenizer=tokenizer)


def test_a_user_dictionary_can_hold_punctuation_and_spaces():
    entries = ["C++", "New York 10 ns", "app"]
    found = terms("在New York用C++写apple，不用abc++", user_dict=entries)
    assert found == ["在", "new york", "用", "c++", "写", "apple", "不用", "abc"]


def test_the_kept_stop_lists_spare_negations():
    words = set(read_stopwords("zh,en"))
    assert {"的", "the", "recent"} <= words
    assert not words & {
        "不",
        "不是",
        "没有",
        "无",
        "not",
        "no",
        "never",
        "don't",
        "isnt",
        "don",
        "t",
    }


@pytest.mark.parametrize(
    "options",
    [{"strip_patterns": ["("]}, {"tokenizer": "words"}, {"tokenizer": "whitespace", "pos": ["n"]}],
)
def test_impossible_options_are_refused(options):
    with pytest.raises(UsageError):
        terms("text", **options)


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("<p>北<em>京</em></p><p>下雨</p>", "北京 下雨"),
        ("un<B>believ</B><!-- <p> -->able<br>next<td>cell", "unbelievable next cell"),
        ("<![图片]> 很好 <![if !x]>a<![endif]> <![CDATA[<p>b</p>]]>", "图片 很 好 a b"),
        ("x<y and <a onclick='i<n'>z</a> a<b", "x y and z a b"),
        ("<!-- never closed <i", "never closed i"),
        ("<ruby>北<rt>bei</rt>京<rt>jing</ruby>", "北京"),
    ],
)
def test_markup_is_stripped_as_a_browser_shows_it(markup, wanted):
    assert terms(markup, strip_html=True) == wanted.split()


@pytest.mark.parametrize("tag", ["title", "textarea", "iframe", "noframes", "xmp"])
def test_tags_inside_any_element_are_no_text(tag):
    assert visible_text(f"<{tag}>one<p class=x>two</p>").split() == ["one", "two"]


@given(st.lists(st.sampled_from([*"<>![]-/?&#'=. a好", "if", "endif", "CDATA", "9" * 5000])))
def test_no_markup_is_too_malformed_to_strip(parts):
    assert visible_text("".join(parts) + "<p>") is not None


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("machine learning", ("machine learning", None, None)),
        ("vitamin c", ("vitamin c", None, None)),
        ("machine learning 5 x", ("machine learning", 5, "x")),
        ("machine learning nz", ("machine learning", None, "nz")),
        ("iphone\tbrand", ("iphone", None, "brand")),
        ("云盘 brand", ("云盘", None, "brand")),
    ],
)
def test_the_last_word_of_a_phrase_is_no_part_of_speech(line, entry):
    assert list(dictionary_entries([line])) == [entry]


@pytest.mark.parametrize("stem", [False, True])
def test_a_lower_case_phrase_is_the_term_that_typing_it_gives(stem):
    found = terms("学Machine learning", user_dict=["machine learning"], stem=stem)
    assert found == ["学", "machin learn" if stem else "machine learning"]
    assert found[1:] == as_terms(TextOptions(stem=stem), ["Machine  Learning"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_word_list_is_read_in_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "list").write_bytes("我们\r\n但是\r\n".encode(encoding))
    assert read_stopwords(tmp_path / "list") == ("我们", "但是")


def test_a_damaged_word_list_is_refused(tmp_path):
    (tmp_path / "list").write_bytes("我们\n但是".encode()[:-1] + b"\n")
    with pytest.raises(SourceError, match="Save it as UTF-8"):
        read_stopwords(tmp_path / "list")
