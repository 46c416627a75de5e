"""Bringing a warehouse of an earlier format up to this one.

Only a change to a base table needs a step of its own, in `sql/commands/migrate`. Whatever else the
earlier release made is dropped, and built again from the base tables.
"""

from collections.abc import Callable
from pathlib import Path

from sqlfs.db import manifest, schema, versions
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError

#: Migrates the warehouse in use, in one transaction.
Upgrade = Callable[[Engine], None]


def is_due(engine: Engine) -> bool:
    return (engine.recall("format_version") or schema.FORMAT_VERSION) < schema.FORMAT_VERSION


def migrate(engine: Engine, rebuild: Callable[[Engine], None]) -> None:
    """Change the warehouse in use. The caller's transaction makes that one step."""
    engine.progress("Upgrading the warehouse")
    steps = range(engine.recall("format_version") + 1, schema.FORMAT_VERSION + 1)
    former = set(engine.recall("owned")) - set(manifest.objects("base"))
    for version in steps:
        engine.run(f"migrate/{version}_columns")
    schema.install(engine)
    for version in steps:
        engine.run(f"migrate/{version}_rows")
    catalog = engine.catalog()
    for name in former & catalog.keys():
        engine.query(f"drop {catalog[name]} {name}")
    engine.run_stages("formulas")
    if engine.recall("versions") is None:  # With none on record, those of this moment stand in.
        versions.record(engine)
    try:
        rebuild(engine)
    except SqlfsError as error:
        advice = "If its tables were edited by SQL, run `sqlfs check --repair`."
        raise SqlfsError(f"The warehouse cannot be upgraded. {error} {advice}") from error


def note(path: Path, lasting: bool) -> str:
    """What to tell the user of an upgrade."""
    if lasting:
        return f"Upgraded {path} to format {schema.FORMAT_VERSION}."
    command = "sqlfs upgrade --spark MASTER" if path.is_dir() else "sqlfs upgrade"
    return f"{path} has an earlier format, so an upgraded copy was read. `{command}` makes it last."
