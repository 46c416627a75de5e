"""Making a Typer command of a function, with the options that commands share declared once."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import typer

from sqlfs.cli import options
from sqlfs.cli.printing import Printer, show_progress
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

        if "warehouse" in own:
            given["warehouse"] = Warehouse(**take(options.opening), progress=show_progress)
        if "out" in own:
            inputs = [given["warehouse"].path, *(given.get("sources") or ())]
            given["out"] = Printer(**take(options.printing), inputs=inputs)
        command(**given)

    parameters = [each for name, each in (own | shared).items() if name not in ("warehouse", "out")]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app.command(command.__name__, help=command.__doc__, rich_help_panel=panel)(call)


def _parameters(function: Callable[..., None]) -> dict[str, inspect.Parameter]:
    return {
        name: parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind != parameter.VAR_KEYWORD
    }
