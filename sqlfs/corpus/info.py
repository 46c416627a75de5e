"""The `info` command."""

from sqlfs.db import stored, versions
from sqlfs.db.duck import DuckDB
from sqlfs.result import Result
from sqlfs.terms.classes import class_sizes


def info(db: DuckDB) -> Result:
    """One row per fact: a size, a class or a setting."""
    sections = {
        "corpus": db.read("load/size")[0]
        | {"format_version": db.recall("format_version")}
        | ({"multi_label": True} if db.is_multi_label else {}),
        "class": class_sizes(db),
        "text": stored.text_options(db).summary(),
        "model": vars(stored.model(db)),
        "version": db.recall("versions") or {},
    }
    versions.note_changes(db)
    rows = [(section, *fact) for section, facts in sections.items() for fact in facts.items()]
    return Result(["section", "name", "value"], rows)
