"""The library's groups of options as Typer's parameters. One that is not given is None."""

from collections.abc import Callable
from dataclasses import Field, dataclass, fields
from inspect import Parameter
from typing import Annotated, Any

import typer

from sqlfs.db.storage import Resources
from sqlfs.errors import UsageError
from sqlfs.options import Options, flag_of, option, type_of
from sqlfs.settings import Reading, Rule, TextOptions

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "markdown")

Sources = Annotated[
    list[str] | None,
    typer.Argument(help="Folders, files or archives; - is standard input.", show_default=False),
]


@dataclass(frozen=True, kw_only=True)
class Opening(Resources):
    path: str | None = option(
        None, "The warehouse. Default: $SQLFS_DB, else warehouse/sqlfs.duckdb.", "--db"
    )
    spark: str | None = option(
        None, "Run on Spark, with a folder as the warehouse.", metavar="MASTER"
    )


@dataclass(frozen=True, kw_only=True)
class Printing(Options):
    format: str = option("table", "How rows are printed.", choices=FORMATS)
    output: str | None = option(
        None, "Write to a file. Its ending, also .xlsx, sets the format.", "-o --output"
    )
    verbatim: bool = option(False, "Write a CSV file for a program, not a spreadsheet.")


@dataclass(frozen=True, kw_only=True)
class Saving(Options):
    save: str | None = option(None, "Keep the result in the warehouse.", metavar="NAME")


_PANELS = {Reading: "Reading", TextOptions: "Text", Opening: "General", Printing: "General"}


def parameters(group: type[Options]) -> list[Parameter]:
    return [
        Parameter(each.name, Parameter.KEYWORD_ONLY, default=None, annotation=_typed(each, group))
        for each in fields(group)
        if each.metadata
    ]


def parsed(group: type[Options], values: dict[str, Any]) -> dict[str, Any]:
    """The options of a group that were given, as the library takes them."""
    given = group.given(values)
    for each in fields(group):
        parse = _PARSERS.get(each.name) or (each.metadata.get("metavar") == "A,B" and _listed)
        if parse and each.name in given:
            given[each.name] = parse(given[each.name])
    return given


def _typed(option: Field[Any], group: type[Options]) -> Any:
    facts = option.metadata
    kind = type_of(option) or str
    if isinstance(option.default, tuple):
        # A word list is held as its words, but given as one file.
        kind = str if facts["metavar"] in ("LIST", "FILE") else list[str]
    declared = typer.Option(
        *flag_of(option).split(),
        help=_help(option, group),
        metavar=facts["metavar"],
        rich_help_panel=_PANELS.get(group),
        show_default=False,
    )
    return Annotated[kind | None, declared]


def _help(option: Field[Any], group: type[Options]) -> str:
    parts = [option.metadata["help"]]
    if choices := option.metadata["choices"]:
        parts.append(f"One of {', '.join(choices)}.")
    default = ",".join(map(str, option.default)) if isinstance(option.default, tuple) else None
    if group is Rule:
        parts.append("Default as stored.")
    elif option.default and option.default is not True:
        parts.append(f"Default {default or option.default}.")
    return " ".join(parts)


def _listed(values: list[str]) -> list[str]:
    """The items of an option that can be repeated, or separated by commas."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def _pair(text: str, usage: str) -> tuple[str, str]:
    left, equals, right = text.partition("=")
    if not equals:
        raise UsageError(f"{usage}, not '{text}'.")
    return left, right


_PARSERS: dict[str, Callable[[list[str]], Any]] = {
    # One value is a list. Repeated values are whole names, which may then hold commas.
    "classes": lambda values: values if len(values) > 1 else _listed(values),
    "where": lambda values: [_pair(each, "--where takes COLUMN=VALUE") for each in values],
    "rename": lambda values: [_pair(each, "--rename takes OLD=NEW") for each in values],
    "strip_patterns": lambda values: list(filter(None, values)),
}
