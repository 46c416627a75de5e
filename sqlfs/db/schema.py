"""Installing the SQL in a warehouse, without touching what the analyst has made there."""

from pathlib import Path

from sqlfs.db import manifest, stored
from sqlfs.db.duck import DuckDB, quoted
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError

FORMAT_VERSION = 2


def install(engine: Engine) -> None:
    """Make the base tables that are missing, and bring the formulas up to this release."""
    engine.run("schema/1_corpus/internal.state")
    owned, wanted = set(engine.recall("owned") or ()), set(manifest.objects())
    new = {name for name in wanted - owned if owned and name.startswith("main.")}
    taken = new and new & engine.catalog().keys()
    # Nothing reads the interface, so a part of it can give way to the analyst's own.
    if needed := sorted(taken - set(manifest.objects("interface"))):
        raise SqlfsError(
            f"This release of sqlfs needs the name {needed[0]}, which you have used. "
            "Rename yours in a DuckDB client, and try again."
        )
    engine.notes += [f"You have a {name} of your own, so sqlfs's is left out." for name in taken]
    engine.run_stages("base")
    if engine.is_multi_label:
        engine.run("labels/allow_none")
    engine.run_stages("formulas")
    engine.remember("is_multi_label", engine.is_multi_label)
    engine.remember("owned", sorted(wanted - taken))
    engine.remember("format_version", FORMAT_VERSION)


def publish(db: DuckDB) -> None:
    """Install the views and macros that analysts query, once the tables that they read exist."""
    from sqlfs.text.sql_rules import sql_constants, sql_rules

    owned = db.recall("owned")
    options = stored.text_options(db)
    for name, text in sql_constants(options).items():
        db.query(f"create or replace macro internal.{name}() as " + quoted(text, "'"))
    db.run_stages("results")
    for file in manifest.files("interface"):
        if manifest.object_of(file) in owned:
            db.run(file)
    db.insert_row("internal.text_rules", **sql_rules(options))
    for view, metric, description in db.read("open/score_comments").rows:
        if f"main.{view}" in owned:
            db.comment(view, metric, description)


def check_format(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise SqlfsError(
            f"{path} was written by a newer sqlfs (format {version}; this one reads "
            f"{FORMAT_VERSION}). Upgrade sqlfs."
        )


def no_warehouse(path: Path) -> SqlfsError:
    return SqlfsError(
        f"There is no warehouse at {path}. Make one with `sqlfs load SOURCE`, "
        "or name another with --db."
    )
