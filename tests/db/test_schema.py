"""What sqlfs installs, and what it leaves alone."""

import json
import re

import pytest

from sqlfs import SqlfsError
from sqlfs.db import manifest
from tests.conftest import edit

OURS = "database_name = current_database() and schema_name = 'main'"


def disown(warehouse, name):
    """As if the warehouse came from a release that had no such object."""
    owned = json.dumps([each for each in manifest.objects() if each != name])
    edit(warehouse, f"update internal.state set value = '{owned}' where name = 'owned'")


def test_each_public_object_has_the_file_of_its_name(example):
    made = example.query(manifest.text("open/catalog")).column("name")
    listed = manifest.objects()
    plain = set(manifest.ROOT.glob("schema/**/*.sql")) - set(manifest.ROOT.rglob("*.multi.sql"))
    assert {name for name in made if name.startswith("main.")} == {
        name for name in listed if name.startswith("main.")
    }
    assert len(listed) == len(set(listed)) == len(plain)


def test_a_multi_label_file_makes_what_its_namesake_does():
    for twin in manifest.ROOT.rglob("*.multi.sql"):
        namesake = twin.with_name(twin.name.replace(".multi", ""))
        ours, theirs = (
            set(re.findall(r"create or replace \w+ ([\w.]+(?:\(.*?\))?)", path.read_text("utf-8")))
            for path in (twin, namesake)
        )
        assert theirs <= ours, twin


def test_a_step_names_the_working_tables_that_it_reads():
    """A command's file that reads neither the schema nor its own CTEs says so in its header."""
    known = {name.removeprefix("main.") for name in manifest.objects()}
    for path in manifest.ROOT.glob("commands/*/*.sql"):
        sql = path.read_text(encoding="utf-8")
        header, code = re.match(r"(?:--.*\n)+", sql)[0], re.sub("--.*", "", sql)
        own = re.findall(
            r"([\w.]+)(?: \([\w, ]+\))? as (?:materialized )?\(\n|(?:table|view) ([\w.]+)", code
        )
        read = re.findall(
            r"(?<!distinct )\b(?:from|join)\s+"
            r"(?!internal|warehouse)([a-z][\w.]*)\b(?![.(])",
            code,
        )
        unnamed = set(read) - known - {"".join(names) for names in own}
        assert {name for name in unnamed if name not in header} == set(), path


def test_every_relation_and_column_has_a_comment(example):
    example.select(top=3)
    for catalog in "tables", "views", "columns", "functions":
        assert example.query(f"from duckdb_{catalog}() where {OURS} and comment is null").rows == []


def test_the_analysts_tables_and_views_survive_every_command(example):
    mine = "scores", "best", "load_decisions", "updated", "duplicates", "batch", "tested"
    edit(example, "".join(f"create table {name} as select 7 as x;" for name in mine))
    edit(example, "create view mine as select count(*) as x from class_scores")
    example.select(top=3, method="linear")
    example.audit(save="a")
    example.remove("C1/0")
    example.check(repair=True)
    example.load([("a", "A"), ("b", "B")], replace=True)
    example.top()
    assert [example.query(f"from {name}").rows for name in mine] == [[(7,)]] * len(mine)
    assert example.query("from mine").rows == [(4,)]


@pytest.mark.parametrize("name", ["q_values", "bns"])
def test_a_name_that_sqlfs_needs_and_does_not_own_is_refused(example, name):
    disown(example, f"main.{name}")
    with pytest.raises(SqlfsError, match=name):
        example.remove("C1/0")


def test_a_macro_of_the_interface_gives_way_to_the_analysts(example):
    disown(example, "main.versus")
    edit(example, "create or replace macro versus() as table select 7")
    assert "main.versus of your own" in example.remove("C1/0").notes[0]
    assert example.query("from versus()").rows == [(7,)]


def test_a_file_with_nothing_but_a_macro_is_not_taken_over(warehouse):
    edit(warehouse, "create macro chi2(x) as x")
    with pytest.raises(SqlfsError, match="not a sqlfs warehouse"):
        warehouse.load([("a", "A"), ("b", "B")])
