"""Making a Typer command of a function, with the options that commands share declared once."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import typer

from sqlfs.cli import options
from sqlfs.cli.printing import Printer, show_progress
from sqlfs.errors import UsageError
from sqlfs.warehouse import Warehouse

Command = TypeVar("Command", bound=Callable[..., None])


def taking(*groups: Callable[..., None]) -> Callable[[Command], Command]:
    """Give a command the options of groups in `options`. They arrive as its `**options`."""

    def attach(command: Command) -> Command:
        command.groups = groups  # type: ignore[attr-defined]
        return command

    return attach


def register(app: typer.Typer, command: Callable[..., None], panel: str) -> None:
    """Add a command. Its `warehouse` and `out` parameters are built from the shared options."""
    own = _parameters(command)
    groups = list(getattr(command, "groups", ()))
    groups += [options.printing] if "out" in own else []
    groups += [options.opening] if "warehouse" in own else []
    shared = {name: each for group in groups for name, each in _parameters(group).items()}

    def call(**given: Any) -> None:
        def take(group: Callable[..., None]) -> dict[str, Any]:
            return {name: given.pop(name) for name in _parameters(group)}

        on_spark = given.get("spark") is not None
        if "warehouse" in own:
            given["warehouse"] = _warehouse(command.__name__, **take(options.opening))
        if "out" in own:
            inputs = [given["warehouse"].path, *(given.get("sources") or ())]
            printing = take(options.printing)
            # Spark's executors write Parquet themselves, and only a summary is left to print.
            to_parquet = str(printing["output"]).endswith(".parquet")
            if on_spark and to_parquet and command.__name__ == "classify":
                given["output"] = printing.pop("output")
            given["out"] = Printer(**printing, inputs=inputs)
        command(**given)

    parameters = [each for name, each in (own | shared).items() if name not in ("warehouse", "out")]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app.command(command.__name__, help=command.__doc__, rich_help_panel=panel)(call)


def _warehouse(command: str, path: Path | None, spark: str | None, **resources: Any) -> Any:
    if spark is None:
        return Warehouse(path, **resources, progress=show_progress)
    from sqlfs.spark import SparkWarehouse

    if not hasattr(SparkWarehouse, command):
        raise UsageError(f"`{command}` does not run on Spark. Leave out --spark.")
    if any(value is not None for value in resources.values()):
        raise UsageError("--threads and --memory-limit are DuckDB's. Spark has its own settings.")
    if not (folder := path or os.environ.get("SQLFS_DB")):
        raise UsageError("--spark needs a folder for the warehouse. Name one with --db.")
    return SparkWarehouse(folder, spark, progress=show_progress)


def _parameters(function: Callable[..., None]) -> dict[str, inspect.Parameter]:
    return {
        name: parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind != parameter.VAR_KEYWORD
    }
