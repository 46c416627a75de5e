import pytest

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources import limits
from sqlfs.sources.reader import Reader

SIMPLIFIED = "银行宣布下调贷款利率，股票市场上涨"
TRADITIONAL = "球隊在主場贏得了比賽，球迷非常高興"
WESTERN = "It’s a “café” with a naïve menu"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")],
        (f"\ufeff{SIMPLIFIED} 一 abc", "utf-16-be"),
        (TRADITIONAL, "big5"),
        (WESTERN, "cp1252"),
        (f'<?xml version="1.0" encoding="iso-8859-1"?><p>{SIMPLIFIED}</p>', "gbk"),
    ],
)
def test_usual_encodings_need_no_option(read, write, tmp_path, text, encoding):
    write("A/1", text.encode(encoding) + b"\0" * 40)
    assert read(tmp_path).texts == [text.removeprefix("\ufeff")]


def test_the_encoding_may_show_only_late_in_a_table(read, write, body):
    content = "text,label\n" + f"{'plain words ' * 50},A\n" * 4000 + body
    assert read(write("a.csv", content.encode("gbk"))).pairs[-1][1] == "财经"


def test_damage_is_refused_unless_the_encoding_is_named(read, write, body, capsys):
    path = write("a.csv", b"text,label\n\xff" + (body * 5).encode("gbk"))
    with pytest.raises(SourceError, match="--encoding"):
        read(path)
    result = read(path, encoding="gbk")
    assert result.texts[0].startswith("\ufffd球队")
    assert result.notes[1:] == ["Repaired, with U+FFFD for each damaged byte: a.csv"]
    assert capsys.readouterr().err == ""


def test_a_wrong_encoding_is_not_passed_off_as_damage(read, write, body):
    with pytest.raises(SourceError, match="--encoding gb18030 reads it as '球队"):
        read(write("a.csv", body.encode("gbk")), encoding="utf-8")


def test_an_unknown_encoding_is_refused(read, write, body):
    with pytest.raises(SourceError, match="'klingon' is no encoding"):
        read(write("a.csv", body), encoding="klingon")


@pytest.mark.parametrize("hint", ["gbk", "cp1251", "utf-16"])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_remembered_encoding_garbles_nothing(read, write, body, pairs, hint, encoding):
    path = write("a.csv", body.encode(encoding))
    assert read(path, remembered=Layout(encoding=hint)).pairs == pairs


def test_a_remembered_encoding_settles_what_content_cannot(read, write, tmp_path):
    write("A/1", "привет, как дела".encode("cp1251"))
    assert read(tmp_path, remembered=Layout(encoding="cp1251")).texts == ["привет, как дела"]


def test_an_endless_line_is_refused(read, write, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", limits.MEGABYTE)
    with pytest.raises(SourceError, match="limit of 1 MB"):
        read(write("a.csv", "x" * 2 * limits.MEGABYTE))


def test_english_with_gbk_punctuation_follows_the_chinese_files_beside_it(tmp_path):
    texts = {
        "1": ("今天的天气非常好，我们去公园散步。", "gbk"),
        "2": (
            "\u3000\u3000The results of the study were published last week. " + "And so on. " * 30,
            "gbk",
        ),
        "3": ("A naïve reading of the results was published last week.", "cp1252"),
    }
    (tmp_path / "A").mkdir()
    for name, (text, encoding) in texts.items():
        (tmp_path / "A" / name).write_bytes(text.encode(encoding))
    assert [d.text for d in Reader([tmp_path], Reading())] == [text for text, _ in texts.values()]
