import pytest

from sqlfs.errors import SourceError
from sqlfs.settings import Layout


def test_classes_stay_as_typed(read, write):
    labels = ["01", "1", "1.1", "1.10", "NA", "null", "yes", "'; drop table documents; --"]
    content = "text,label\n" + "".join(f"words, {label} \n" for label in labels)
    assert [label for _, label in read(write("a.csv", content)).pairs] == labels


def test_a_class_with_a_usual_name_is_not_a_header(read, write):
    path = write("a.csv", "review,a fine film\nnews,rates fall\nreview,dull\nnews,rain is due\n")
    assert len(read(path).documents) == 4


def test_columns_are_joined_and_the_rest_is_meta(read, write):
    path = write("a.csv", "no,Title,body,kind,city\n7,Head,Story,A,Oslo\n7,,More,B,\n")
    result = read(path, text_columns=("title", "3"), class_column="kind", id_column="no")
    first, second = result.documents
    assert (first.name, first.text, first.meta) == ("7", "Head\nStory", {"city": "Oslo"})
    assert (second.text, second.meta, second.keyed, second.table) == ("More", None, True, 0)
    assert result.notes == [
        "1 id is repeated ('7'); all rows kept, where --multi-label would join them"
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,content,label\na,b,A\n", "'text', 'content', 'label'.*--text-column"),
        ("text,label,category\na,A,B\n", "--class-column"),
        ("id,text\n1,a\n2,b\n", "--class-column"),
        ("label,date\nA,2024-01-01\n", "--text-column"),
    ],
)
def test_an_unclear_choice_lists_the_columns_and_the_option(read, write, content, message):
    with pytest.raises(SourceError, match=f"(?s){message}"):
        read(write("a.csv", content))


def test_every_row_is_loaded_or_accounted_for(read, write):
    content = "text,label,year\n,A,1\nx,,1\n,,\ny,B,1\nz,A,2\ntext,label,year\n"
    result = read(write("a.csv", content), classes=("A",), where=(("year", "1"),))
    assert result.pairs == [("", "A")]
    assert result.skipped == [
        ("a.csv:3", "no class"),
        ("a.csv:5", "not in --classes"),
        ("a.csv:6", "not matched by --where"),
        ("a.csv:7", "repeated header"),
    ]


def test_tables_of_one_name_are_told_apart(read, write, body):
    result = read(write("jan/a.csv", body), write("feb/a.csv", body))
    assert [document.table for document in result.documents] == [1] * 4 + [2] * 4


def test_kept_cells_include_blank_rows_between_others(read, write):
    path = write("a.csv", "text,n,n\na, 01,x\n\n,2,y\n,,\n")
    result = read(path, labelled=False, keep_cells=True)
    assert result.columns == ["text", "n", "n_2"]
    assert result.pairs == [("a", None), ("", None), ("", None)]
    assert result.documents[0].cells == {"text": "a", "n": " 01", "n_2": "x"}


def test_a_remembered_layout_applies_where_it_fits(read, write):
    layout = Layout(text_columns=("q",), class_column="k")
    assert read(write("a.csv", "k,q,z\nA,why,1\n"), remembered=layout).pairs == [("why", "A")]


@pytest.mark.parametrize(
    "layout",
    [
        Layout(text_columns=("q",), class_column="k", id_column="no", sheet="S", query="from t"),
        Layout(text_columns=("2",), class_column="1", header=False, delimiter=";"),
        Layout(text_columns=("3",), class_column="1", header=True),
    ],
)
@pytest.mark.parametrize("header", ["", "text,label\n"])
def test_a_remembered_layout_leaves_other_shapes_alone(read, write, body, pairs, layout, header):
    assert read(write("a.csv", header + body), remembered=layout).pairs == pairs


def test_count_tables_need_no_order(read, write):
    path = write("a.csv", "term,doc,class,count\nx,1,A,2\ny,2,B,1\nx,1,A,1\nz,1,A,0\n")
    found = [(d.name, d.label, d.text, d.counts) for d in read(path).documents]
    assert found == [("1", "A", None, {"x": 3}), ("2", "B", None, {"y": 1})]


@pytest.mark.parametrize(("row", "message"), [("y,1,B,1", "several"), ("y,2,B,-1", "count")])
def test_impossible_counts_are_refused(read, write, row, message):
    with pytest.raises(SourceError, match=message):
        read(write("a.csv", f"term,doc,class,count\nx,1,A,2\n{row}\n"))


@pytest.mark.parametrize(
    ("rows", "label"),
    [
        (
            ["一般缺陷 \t设备漏油", "一般缺陷\t螺丝松动", "严重缺陷\u3000\t起火", "严重缺陷\t短路"],
            "一般缺陷",
        ),
        (["好\tPositive", "棒\tpositive", "差\tnegative", "烂\tnegative"], "Positive"),
        (["1\t好", "0\t差"], "1"),
        (["the food was cold\tnegative", "a fine meal\tpositive"], "negative"),
    ],
)
def test_a_short_headerless_table_is_read_by_its_evidence(read, write, rows, label):
    assert read(write("a.txt", "\n".join(rows))).pairs[0][1] == label


@pytest.mark.parametrize(
    "content",
    [
        "好\tpositive\n差\tnegative\n",
        "一般缺陷\t漏油了\n严重缺陷\t起火\n",
        "thank you very much\tthanks\nthank you very much\tclosing\n",
    ],
)
def test_text_and_class_are_not_guessed_on_no_evidence(read, write, content):
    with pytest.raises(SourceError, match="--text-column and --class-column"):
        read(write("a.txt", content))


@pytest.mark.parametrize(("header", "rows"), [("text,label", 2000), ("text,编号", 5)])
def test_ids_are_classes_only_when_asked_for(read, write, header, rows):
    path = write("a.csv", "\n".join([header, *(f"some words,n{n}" for n in range(rows))]))
    with pytest.raises(SourceError, match="--class-column"):
        read(path)
    assert len(read(path, class_column="2").documents) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\n,A\n ,B\n", "All 2 documents .* are empty"),
        ("text,label,详情\n,A,one\n,B,two\n", "nothing in its text column 'text'"),
        ("id,comment_text,toxic,insult\n1,fool,1,1\n2,hi,0,0\n", "columns are .*'toxic'"),
        ("who,said,kind\nbob,hi,a\nann,yo,b\n", "first row.* 'who', 'said', 'kind'"),
    ],
)
def test_a_refusal_shows_what_the_table_holds(read, write, content, message):
    with pytest.raises(SourceError, match=message):
        read(write("a.csv", content))


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    ("columns", "content"),
    [
        (("标题", "详情"), "标题,描述,类别\n甲,乙,A\n"),
        (("标题", "详情"), "标题,类别\n甲,A\n"),
        (("标题", "详情"), "标题,类别\n甲,\n"),
        (("详情",), "标题,描述,类别\n甲,乙,A\n"),
        (("详情",), "问题,描述,类别\n甲,乙,A\n"),
    ],
)
def test_a_remembered_text_column_is_missed(read, write, columns, content, labelled):
    path, layout = write("a.csv", content), Layout(text_columns=columns)
    with pytest.raises(SourceError, match="no column '详情'"):
        read(path, remembered=layout, labelled=labelled)
    assert read(path, remembered=layout, labelled=False, text_columns=("1",)).texts == ["甲"]


def test_remembered_columns_are_not_missed_where_no_text_is_dropped(read, write, tmp_path):
    how = {"remembered": Layout(text_columns=("标题", "详情")), "labelled": False}
    write("folder/1.txt", "甲")
    sources = write("a.txt", "甲\n"), write("b.csv", "标题\n甲\n"), tmp_path / "folder", ["甲"]
    result = read(*sources, write("c.csv", "id,text,label\nn1,甲,A\n"), **how)
    assert result.texts == ["甲"] * 5
    assert [note.endswith("read 'text' instead") for note in result.notes] == [True]


@pytest.mark.parametrize(
    ("given", "remembered", "texts"),
    [(None, None, "abc"), (True, None, "b"), (None, True, "b"), (False, True, "abc")],
)
def test_classes_are_chosen_in_any_spelling(read, given, remembered, texts):
    pairs = [("a", "Pos"), ("b", "pos"), ("c", "1.0"), ("d", "01")]
    layout = Layout(keep_spellings=remembered)
    result = read(pairs, classes=("pos", "１"), keep_spellings=given, remembered=layout)
    assert result.texts == list(texts)
    assert result.notes == ([] if "c" in texts else ["--classes names '１', with no documents"])


def test_one_class_in_two_spellings_is_not_several_labels(read, write):
    counts = write("a.csv", "term,doc,class,count\nx,1,Pos,2\ny,1,pos,1\n")
    for source in counts, [("x", ["Pos", "pos"])]:
        assert read(source).pairs[0][1] == "Pos"
    assert read(source, keep_spellings=True).pairs[0][1] == ("Pos", "pos")
    with pytest.raises(SourceError, match=r"several labels .* other counts under each"):
        read(counts, keep_spellings=True)
