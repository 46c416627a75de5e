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


@pytest.mark.parametrize("delimiter", ["_!_", "###", "::"])
@pytest.mark.parametrize("named", [False, True])
def test_a_delimiter_may_have_several_characters(read, write, delimiter, named):
    rows = [('"opens, and, more', "A"), ('closes it"', "A"), ("two words", "B"), ("a, b", "B")]
    content = "".join(f"{label}{delimiter}{text}\n" for text, label in rows)
    assert read(write("a.txt", content), delimiter=delimiter if named else None).pairs == rows


def test_a_quoted_cell_may_hold_a_long_delimiter(read, write):
    path = write("a.txt", 'text||label\n"a||b"||A\n')
    assert read(path, delimiter="||").pairs == [("a||b", "A")]


@pytest.mark.parametrize("layout", ["{text}\t{label}\n", "{label}\t{text}\n"])
@pytest.mark.parametrize("header", [False, True])
def test_tabs_may_stand_in_the_text_beside_a_clear_class(read, write, pairs, layout, header):
    rows = [("one\ttwo\tthree", "财经"), *pairs]
    lines = [("text", "label")] * header + rows
    content = "".join(layout.format(text=text, label=label) for text, label in lines)
    assert read(write("a.txt", content)).pairs == rows


@pytest.mark.parametrize("row", ["words\t体育\tchecked", "words\t体育\t财经", "one\ttwo\tthree"])
def test_a_third_cell_is_refused_if_the_class_is_not_clear(read, write, body, row):
    with pytest.raises(SourceError, match=r"a\.txt:5 has 3 cells"):
        read(write("a.txt", body.replace(",", "\t") + row))


def test_a_class_may_be_the_first_word_of_a_line(read, write):
    rows = [("I like it a lot", "pos"), ("I hate it", "neg"), ("good", "pos"), ("so bad", "neg")]
    content = "".join(f"{label} {text}\n" for text, label in rows)
    assert read(write("a.txt", content), delimiter=" ").pairs == rows


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("% Reviews\n\n@RELATION r\n@attribute text string\n@data\n'good',a\n'bad',b\n", "ARFF"),
        ('<?xml version="1.0"?>\n<doc>good, a</doc>\n<doc>bad, a</doc>\n', "XML"),
        ("-- dump\nCREATE TABLE t (text, label);\nINSERT INTO t VALUES ('x', 'a');\n", "SQL"),
    ],
)
def test_other_formats_are_not_taken_for_csv(read, write, content, named):
    with pytest.raises(SourceError, match=named):
        read(write("data", content))


def test_a_column_that_the_header_lacks_is_not_joined_to_the_text(read, write):
    with pytest.raises(SourceError, match="has 3 cells"):
        read(write("a.tsv", "text\tlabel\none\tA\t2024\ntwo\tB\t2024\n"))


def test_a_trailing_tab_is_no_part_of_the_text(read, write):
    path = write("a.tsv", "label\ttext\nA\tone\nA\ttwo\t\n")
    assert read(path).texts == ["one", "two"]
