"""Making a Typer command of a function and of the groups of options that it takes."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from sqlfs.cli.options import Opening, Printing, parameters, parsed
from sqlfs.cli.printing import Printer, show_progress
from sqlfs.errors import UsageError
from sqlfs.files import is_url
from sqlfs.options import Options, as_tuple
from sqlfs.warehouse import Warehouse

_ON_SPARK = ("load", "top", "select", "classify", "evaluate", "upgrade")
#: The arguments that can name a file to read, which -o must leave alone.
_INPUTS = ("sources", "file", "only", "exclude", "stopwords", "user_dict")
_GROUPS: dict[Callable[..., None], tuple[type[Options], ...]] = {}


def taking[Command: Callable[..., None]](*groups: type[Options]) -> Callable[[Command], Command]:
    """Give a command the options of some groups. Those that are given arrive as its `**options`."""

    def attach(command: Command) -> Command:
        _GROUPS[command] = groups
        return command

    return attach


def register(app: typer.Typer, command: Callable[..., None], panel: str) -> None:
    """Add a command. Its `warehouse` and `out` parameters are built from the shared options."""
    own = inspect.signature(command).parameters
    groups = _GROUPS.get(command, ())
    shared = [group for name, group in [("out", Printing), ("warehouse", Opening)] if name in own]

    def call(**values: Any) -> None:
        arguments = {name: value for name, value in values.items() if name in own}
        for group in groups:
            arguments |= parsed(group, values)
        output = values.get("output") or ""
        # Spark's executors write Parquet themselves, and only a summary is left to print.
        is_sparks = values.get("spark") and command.__name__ == "classify"
        if is_sparks and (is_url(output) or output.endswith(".parquet")):
            arguments["output"] = values.pop("output")
        elif is_url(output):
            raise UsageError("-o takes a URL only for `classify --spark`. Name a file.")
        if "warehouse" in own:
            arguments["warehouse"] = _warehouse(command.__name__, Opening.of(values))
        if "out" in own:
            arguments["out"] = _printer(values, arguments["warehouse"].path)
        command(**arguments)

    direct = [
        each.replace(kind=each.KEYWORD_ONLY)
        for each in own.values()
        if each.name not in ("warehouse", "out", "options")
    ]
    grouped = [each for group in (*groups, *shared) for each in parameters(group)]
    call.__signature__ = inspect.Signature(direct + grouped)  # type: ignore[attr-defined]
    app.command(command.__name__, help=command.__doc__, rich_help_panel=panel)(call)


def _printer(values: dict[str, Any], warehouse: Path) -> Printer:
    inputs = [path for name in _INPUTS if values.get(name) for path in as_tuple(values[name])]
    output = Path(values["output"]) if values.get("output") else None
    return Printer(values["format"], output, values["verbatim"], [warehouse, *inputs])


def _warehouse(command: str, opening: Opening) -> Warehouse:
    if opening.spark is None:
        resources: dict[str, Any] = {
            "threads": opening.threads,
            "memory_limit": opening.memory_limit,
        }
        return Warehouse(opening.path, **resources, progress=show_progress, stream=True)
    from sqlfs.spark import SparkWarehouse

    if command not in _ON_SPARK:
        raise UsageError(f"`{command}` does not run on Spark. Leave out --spark.")
    if opening.threads or opening.memory_limit:
        raise UsageError("--threads and --memory-limit are DuckDB's. Spark has its own settings.")
    if not (folder := opening.path or os.environ.get("SQLFS_DB")):
        raise UsageError("--spark needs a folder for the warehouse. Name one with --db.")
    return SparkWarehouse(folder, opening.spark, progress=show_progress)
