import pytest

from sqlfs.db import manifest

pytest.importorskip("pyspark", reason="needs the extra `spark`")


from sqlfs.spark.translation import Macros, parse, spark_sql, statements

STAGES = [stage for stage in manifest.stages() if stage != "interface"]


def translate(*sql, **values):
    macros = Macros()
    for definition in sql[:-1]:
        macros.define(parse(f"create macro {definition}"))
    return spark_sql(macros.expand(parse(sql[-1]), values))


@pytest.mark.parametrize("file", manifest.files(*STAGES))
def test_every_installed_file_is_understood(file):
    """The parity tests then run these, and the commands' files, on Spark."""
    assert {statement.key for statement in statements(file)} == {"create"}


def test_an_argument_keeps_its_meaning():
    assert translate("twice(x) as 2 * x", "select 1 / twice(a + b)") == "SELECT 1 / (2 * (a + b))"


def test_arguments_are_not_taken_for_parameters():
    assert translate("less(a, b) as a - b + t.a", "select less(b, a)") == "SELECT (b - a + t.a)"


def test_a_table_macro_can_stand_twice_in_a_query(spark):
    sql = translate(
        "more(name) as table with inside as (from query_table(name)) select n + 1 as n from inside",
        "with one as (select 1 as n), two as (from more('one')) from more($name)",
        name="two",
    )
    assert spark.sql(sql).first().n == 3


@pytest.mark.parametrize("value", ["it's \\n ${env:HOME} 中文", 0.1, -3, True, None, ["a'", "b"]])
def test_values_arrive_as_they_are(spark, value):
    from sqlfs.spark.session import fork

    assert fork(spark).sql(translate("select $value", value=value)).first()[0] == value


def test_two_lists_are_unnested_side_by_side(spark):
    sql = translate("select unnest([1, 2, 3]) as a, unnest([4, 5]) as b")
    assert list(map(tuple, spark.sql(sql).collect())) == [(1, 4), (2, 5), (3, None)]


def test_a_text_splits_into_its_characters_and_no_more(spark):
    assert spark.sql(translate("select string_split('酒𠀀a', '')")).first()[0] == list("酒𠀀a")
