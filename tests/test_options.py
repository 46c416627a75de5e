"""An option is declared once, and the methods and commands that take it agree with that."""

import inspect
from dataclasses import fields

import numpy as np
import pytest
import typer.main

from sqlfs import UsageError, Warehouse
from sqlfs.cli import application
from sqlfs.cli.options import Opening, Printing
from sqlfs.settings import Reading, ReadingKeywords

COMMANDS = typer.main.get_command(application()).commands


def names(*groups):
    return {each.name for group in groups for each in fields(group)}


def test_the_reading_keywords_are_the_reading_options():
    assert set(ReadingKeywords.__annotations__) == names(Reading)


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"demo", "query"}))
def test_a_method_has_its_commands_options_as_typed_keywords(name):
    method = getattr(Warehouse, name)
    _, *parameters = inspect.signature(method).parameters.values()
    keywords = {each.name for each in parameters}
    keywords = keywords - {"reading"} | names(Reading) if "reading" in keywords else keywords
    options = {option.name for option in COMMANDS[name].params}
    assert options - keywords <= names(Opening, Printing)
    assert keywords <= options
    assert method.__doc__
    assert all(each.annotation is not each.empty for each in parameters)


def test_numpy_values_are_options_like_any_other(warehouse):
    warehouse.load(
        [("a b", 1), ("a c", 1), ("d", 2), ("d e", 2)], ngrams=np.int64(2), stem=np.True_
    )
    assert len(warehouse.select(top=np.int32(3), fdr=np.float32(1), k=np.uint8(2))) == 3
    assert len(warehouse.top(top=np.int64(1), class_=np.int64(1))) == 1
    trials = warehouse.tune(metric="df", top=np.arange(2, 4), method="bayes", folds=np.int64(2))
    assert trials.column("top") == [2, 3]


@pytest.mark.parametrize("top", [2.5, "many", float("nan")])
def test_a_count_must_be_whole(example, top):
    with pytest.raises(UsageError, match="--top takes a whole number"):
        example.top(top=top)
