import subprocess
import sys

import pytest

from sqlfs.errors import SourceError
from sqlfs.settings import Layout
from sqlfs.sources import limits

SIMPLIFIED = "银行宣布下调贷款利率，股票市场上涨"
TRADITIONAL = "球隊在主場贏得了比賽，球迷非常高興"
WESTERN = "It’s a “café” with a naïve menu"
ENGLISH = "The results of the study were published last week. "


def as_csv(rows):
    return "text,label\n" + "".join(f"{text},{label}\n" for text, label in rows)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")],
        (f"\ufeff{SIMPLIFIED} 一 abc", "utf-16-be"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("佢哋喺度食緊嘢，今日天氣好好", "big5hkscs"),
        (WESTERN, "cp1252"),
        ("My fiancé loved the crêpe at the café", "mac_roman"),
        ("Only £5", "cp1252"),
        ("I’m sure that it wasn’t there in ’68", "cp1252"),
        ("привет", "utf-8"),
        (f'<?xml version="1.0" encoding="iso-8859-1"?><p>{SIMPLIFIED}</p>', "gbk"),
        pytest.param(f"<script>{'var a=1;' * 30_000}</script>{SIMPLIFIED}", "gbk", id="script"),
    ],
)
def test_usual_encodings_need_no_option(read, write, tmp_path, text, encoding):
    write("A/1", text.encode(encoding) + b"\0" * 40)
    assert read(tmp_path).texts == [text.removeprefix("\ufeff")]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("named", [False, True])
def test_wide_unicode_needs_no_mark(read, write, pairs, encoding, named):
    path = write("a.csv", as_csv(pairs).encode(encoding))
    assert read(path, encoding=encoding[:6] if named else None).pairs == pairs


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_with_hardly_any_ascii_must_be_named(read, write, pairs, encoding):
    rows = [(text * 30, label) for text, label in pairs]
    path = write("a.csv", as_csv(rows).encode(encoding))
    with pytest.raises(SourceError, match="--encoding"):
        read(path)
    assert read(path, encoding=encoding).pairs == rows


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_with_no_nul_is_not_taken_for_western(read, write, tmp_path, encoding):
    write("A/1", f"{SIMPLIFIED}。{TRADITIONAL}。".encode(encoding))
    with pytest.raises(SourceError, match="--encoding"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("labels", "encoding"), [("體育 財經", "big5"), ("正面 負面", "big5"), ("男 女", "gbk")]
)
def test_english_rows_may_have_chinese_classes(read, write, labels, encoding):
    rows = [(ENGLISH, label) for label in labels.split() * 200]
    assert read(write("a.csv", as_csv(rows).encode(encoding))).pairs == rows


def test_the_encoding_may_show_only_late_in_a_table(read, write, body):
    content = "text,label\n" + f"{'plain words ' * 50},A\n" * 4000 + body
    assert read(write("a.csv", content.encode("gbk"))).pairs[-1][1] == "财经"


@pytest.mark.parametrize(
    ("text", "encoding", "cut"),
    [
        (SIMPLIFIED, "utf-8", b"\xe4\xb8"),
        ("I don’t like the café", "utf-8", b"\xe2\x80"),
        ("plain words", "utf-8", b"\xf0\x9f\x98"),
        (SIMPLIFIED, "gb18030", b"\xb8"),
        (TRADITIONAL, "cp950", b"\xbf"),
    ],
)
def test_a_cut_character_is_refused_until_the_encoding_is_named(read, write, text, encoding, cut):
    path = write("a.csv", as_csv([(text, "A")] * 3).encode(encoding) + b"cut " + cut + b",B\n")
    with pytest.raises(SourceError, match=f"--encoding {encoding} loads it with U.FFFD"):
        read(path)
    for result in read(path, encoding=encoding), read(path, remembered=Layout(encoding=encoding)):
        assert result.texts == [text] * 3 + ["cut " + "\ufffd" * len(cut)]
        assert result.notes[-1] == "Repaired, with U+FFFD for each damaged byte: a.csv"


def test_utf8_rows_far_down_a_western_table_are_refused(read, write):
    content = as_csv([("café", "A")] * 50_000).encode("cp1252") + f"{WESTERN},B\n".encode()
    with pytest.raises(SourceError, match="looks like utf-8"):
        read(write("a.csv", content))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("привет как дела у тебя сегодня", "cp1251"),
        ("今日はとても良い天気ですね", "cp932"),
        ("오늘 날씨가 정말 좋습니다", "cp949"),
        ("小说 食品", "gb18030"),
    ],
)
def test_what_would_be_garbled_is_refused_with_a_sample(read, write, text, encoding):
    path = write("a.csv", as_csv([(text, "A")]).encode(encoding))
    with pytest.raises(SourceError, match=f"--encoding {encoding} reads it as '{text[:2]}"):
        read(path)
    assert read(path, encoding=encoding).texts == [text]


def test_a_wrong_encoding_is_not_passed_off_as_damage(read, write, body):
    with pytest.raises(SourceError, match="not valid utf-8"):
        read(write("a.csv", body.encode("gbk")), encoding="utf-8")


def test_a_named_encoding_leaves_unicode_files_alone(read, write, tmp_path):
    for encoding in "gbk", "utf-8", "utf-16":
        write(f"A/{encoding}", SIMPLIFIED.encode(encoding))
    assert read(tmp_path, encoding="gbk").texts == [SIMPLIFIED] * 3


@pytest.mark.parametrize("name", ["klingon", "hex", "idna"])
def test_an_unknown_encoding_is_refused(read, write, body, name):
    with pytest.raises(SourceError, match=f"'{name}' is no encoding"):
        read(write("a.csv", body), encoding=name)


@pytest.mark.parametrize("hint", ["gbk", "cp1251", "utf-16"])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_remembered_encoding_garbles_nothing(read, write, body, pairs, hint, encoding):
    path = write("a.csv", body.encode(encoding))
    assert read(path, remembered=Layout(encoding=hint)).pairs == pairs


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("привет, как дела", "cp1251"), ("się może", "cp1250"), ("小说", "gbk")],
)
def test_a_remembered_encoding_settles_what_content_cannot(read, write, tmp_path, text, encoding):
    write("A/1", text.encode(encoding))
    assert read(tmp_path, remembered=Layout(encoding=encoding)).texts == [text]


def test_an_endless_line_is_refused(read, write, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", limits.MEGABYTE)
    with pytest.raises(SourceError, match="limit of 1 MB"):
        read(write("a.csv", "x" * 2 * limits.MEGABYTE))


@pytest.mark.parametrize("order", [list, reversed])
def test_a_file_that_says_little_follows_its_folder_in_any_order(read, write, tmp_path, order):
    files = [
        ("今天的天气非常好，我们去公园散步。", "gbk"),
        (SIMPLIFIED, "gbk"),
        (f"\u3000\u3000{ENGLISH * 9}", "gbk"),
        ("谢谢", "gbk"),
        (f"A naïve reading. {ENGLISH}", "cp1252"),
        ("好吃", "utf-8"),
    ]
    files = list(order(files))
    for number, (text, encoding) in enumerate(files):
        write(f"A/{number}", text.encode(encoding))
    assert read(tmp_path).texts == [text for text, _ in files]


def test_a_folder_may_mix_the_chinese_encodings(read, write, tmp_path):
    write("A/1", SIMPLIFIED.encode("gbk"))
    write("A/2", TRADITIONAL.encode("big5"))
    assert read(tmp_path).texts == [SIMPLIFIED, TRADITIONAL]


def test_a_damaged_file_does_not_spoil_those_that_speak_for_themselves(read, write, tmp_path):
    write("A/1", SIMPLIFIED.encode("gbk")[:-1])
    write("A/2", SIMPLIFIED.encode("gbk"))
    result = read(tmp_path, skip_bad=True)
    assert (result.texts, result.skipped) == ([SIMPLIFIED], [("A/1", "undecodable")])


@pytest.mark.parametrize(("text", "encoding"), [("да", "utf-8"), ("谢", "gbk")])
def test_what_is_both_utf8_and_gbk_must_be_named(read, write, tmp_path, text, encoding):
    write("A/1", (text * 2).encode(encoding))
    with pytest.raises(SourceError, match="--encoding"):
        read(tmp_path)
    assert read(tmp_path, encoding=encoding).texts == [text * 2]


def test_an_encoding_and_its_repairs_take_one_line_each(read, write, tmp_path):
    for number in range(3):
        write(f"A/{number}", SIMPLIFIED.encode("gbk") + b"\xb8" * (number > 0))
    assert read(tmp_path, encoding="gbk").notes == [
        "Read as gb18030: 3 files, such as A/0 ('银行宣布下调贷款利率，股')",
        "Repaired, with U+FFFD for each damaged byte: 2 files, such as A/1",
    ]


def test_utf8_pays_for_no_detector(write, tmp_path):
    for number, text in enumerate([SIMPLIFIED, WESTERN, ENGLISH]):
        write(f"类别/{number}", text)
    script = (
        "import sys; from sqlfs.sources.reader import Reader, Reading;"
        "reader = Reader([sys.argv[1]], Reading()); list(reader);"
        "assert not reader.notes and not {'chardet', 'ftfy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


@pytest.mark.parametrize("padding", [1, 2, 3])
def test_a_stray_nul_does_not_make_utf16(read, write, tmp_path, padding):
    write("A/1", f"\0{SIMPLIFIED}".encode("gbk") + b"\0" * padding)
    assert read(tmp_path).texts == [SIMPLIFIED]
