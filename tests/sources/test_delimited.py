import pytest

from sqlfs.errors import SourceError


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("header", ["", "Text,LABEL\n", "内容,类别\n", "留言,栏目\n"])
def test_delimiter_and_header_are_found(read, write, body, pairs, delimiter, end, header):
    content = (header + body).replace(",", delimiter).replace("\n", end)
    assert read(write("data", content)).pairs == pairs


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read, write):
    content = 'sep=;\nSurvey;\n\ntext;label\n"two\nlines; ""quoted""";A\n;\nlast;B\n'
    result = read(write("a.csv", content))
    assert result.pairs == [('two\nlines; "quoted"', "A"), ("last", "B")]
    assert result.names == ["a.csv:4", "a.csv:6"]
    assert result.skipped == [("a.csv:1", "title row")]


def test_a_title_above_a_headerless_table_is_no_class(read, write, pairs):
    content = "Report\t\n" + "".join(f"{label}\t{text}\n" for text, label in pairs)
    assert read(write("a.tsv", content)).pairs == pairs


def test_stray_quotes_never_merge_tsv_rows(read, write):
    texts = ['"opens', "plain", 'closes"', '"Hi" he said', '"never closed', "last"]
    content = "".join(f"{'AB'[i % 2]}\t{text}\n" for i, text in enumerate(texts))
    assert read(write("a.tsv", content)).texts == texts


@pytest.mark.parametrize(
    ("row", "reason"),
    [("A,one, two", "wrong number of cells"), ('A,"open', "bad quoting"), ("A", "wrong number")],
)
def test_a_broken_row_fails_the_read_or_is_skipped(read, write, row, reason):
    path = write("a.csv", f"label,text\n{row}\nB,fine\n")
    with pytest.raises(SourceError, match=r"(?s)a\.csv:2 .*--skip-bad"):
        read(path)
    result = read(path, skip_bad=True)
    assert result.pairs == [("fine", "B")]
    assert result.skipped[0][1].startswith(reason)


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("header", ["", "text\n"])
def test_lines_to_classify_keep_their_commas(read, write, name, header):
    lines = ["Hello, world", 'He said "no", twice', "[photo] plain"]
    assert read(write(name, header + "\n".join(lines)), labelled=False).texts == lines
