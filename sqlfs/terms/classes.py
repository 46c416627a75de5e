"""The corpus's classes, and which of them a typed name means."""

from sqlfs.db import stored
from sqlfs.db.engine import Engine
from sqlfs.options import check_choice
from sqlfs.text.labels import class_key


def class_names(engine: Engine) -> list[str]:
    return engine.query("select class from classes order by class").column("class")


def class_sizes(engine: Engine) -> dict[str, int]:
    return dict(engine.query("select class, docs from classes order by class").rows)


def labelled_count(engine: Engine) -> int:
    """How many documents have a class. Only in a multi-label corpus can one have none."""
    return int(engine.value("select count(distinct doc) from doc_classes"))


def find_column(engine: Engine, name: str, option: str) -> str:
    """One of the sources' other columns, by its name in any letter case."""
    keys = engine.query("select distinct unnest(map_keys(meta)) as name from documents")
    names = sorted(keys.column("name"))
    name = next(
        (each for each in (name, *names) if each in names and class_key(each) == class_key(name)),
        name,
    )
    check_choice(option, name, names)
    return name


def find_class(engine: Engine, name: str) -> str:
    """The class of this name, or the only one that differs from it just in spelling."""
    names = class_names(engine)
    if name not in names and not stored.layout(engine).keep_spellings:
        alike = [each for each in names if class_key(each) == class_key(name)]
        name = alike[0] if len(alike) == 1 else name
    check_choice("class", name, names)
    return name
