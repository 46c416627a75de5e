"""The `info` and `query` commands."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import duckdb

from sqlfs.corpus.load import stored_text_options
from sqlfs.db.engine import DuckDB, fetch
from sqlfs.db.storage import recall
from sqlfs.errors import SqlfsError
from sqlfs.model.build import stored_model
from sqlfs.result import Result


def info(db: DuckDB) -> Result:
    """One row per fact: a size, a class or a setting."""
    text = asdict(stored_text_options(db))
    for name in "stopwords", "user_dict":
        text[name] = len(text[name])
    sections = {
        "corpus": db.read("load/size")[0] | {"format_version": recall(db, "format_version")},
        "class": dict(db.query("select class, docs from classes order by class").rows),
        "text": text,
        "model": asdict(stored_model(db)),
    }
    rows = [(section, *fact) for section, facts in sections.items() for fact in facts.items()]
    return Result(["section", "name", "value"], rows)


def query(db: DuckDB, sql: str, parameters: Mapping[str, Any]) -> Result:
    """The rows of the user's last statement."""
    try:
        if not db.connection.extract_statements(sql):
            raise SqlfsError("The query is empty. Give a statement such as 'from classes'.")
        db.connection.execute(sql, dict(parameters))
        return fetch(db.connection)
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise SqlfsError(
                "`query` only reads. To change the file, open it in a DuckDB client."
            ) from error
        raise SqlfsError(str(error).split("\n\nLINE")[0]) from error
