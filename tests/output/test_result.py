from bs4 import BeautifulSoup

from sqlfs import Result


def test_columns_of_one_name_all_have_a_key():
    result = Result(["a", "a", "a_1", "a"], [(1, 2, 3, 4)])
    assert list(result) == [result[0]] == [{"a": 1, "a_2": 2, "a_1": 3, "a_3": 4}]
    assert result.column("a_2") == [2]


def test_text_stands_left_and_numbers_right():
    result = Result(["类别", "n"], [("体育新闻", 1), ("IT", 0.25), ("\udcff", None)])
    assert repr(result).splitlines() == [
        "类别           n",
        "--------  ------",
        "体育新闻       1",
        "IT        0.2500",
        r"\udcff",
    ]


def test_a_notebook_gets_the_first_rows_as_a_table_of_plain_text():
    markup = "</td><img src=x>&amp;"
    page = BeautifulSoup(Result([markup], [[markup]] * 99)._repr_html_(), "html.parser")
    assert [cell.text for cell in page.select("th, td")] == [markup] * 41
    assert not page.img
    assert page.text.endswith("99 rows in all")
