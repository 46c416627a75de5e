"""The options that commands share. A group is a function that exists for its signature.

An option that is not given is None, so every default lives in the library alone.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from sqlfs.errors import UsageError
from sqlfs.settings import METHODS, TOKENIZERS, VOTES

Item = TypeVar("Item")

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "markdown")


def option(help: str, *names: str, panel: str | None = None, metavar: str | None = None) -> Any:
    return typer.Option(
        *names, help=help, rich_help_panel=panel, metavar=metavar, show_default=False
    )


def one_of(choices: Iterable[str], default: str | None = None) -> str:
    return ", ".join(f"{name} (default)" if name == default else name for name in choices) + "."


def listed(values: list[str] | None, convert: Callable[[str], Any] = str) -> list[Any] | None:
    """The items of an option that can be repeated, or separated by commas."""
    try:
        return values and [
            convert(item.strip()) for value in values for item in value.split(",") if item.strip()
        ]
    except ValueError:
        raise UsageError(f"Expected whole numbers, not '{','.join(values or ())}'.") from None


def _reading(help: str, *names: str, metavar: str | None = None) -> Any:
    return option(help, *names, panel="Reading", metavar=metavar)


def _text(help: str, *names: str, metavar: str | None = None) -> Any:
    return option(help, *names, panel="Text", metavar=metavar)


def _general(help: str, *names: str, metavar: str | None = None) -> Any:
    return option(help, *names, panel="General", metavar=metavar)


Sources = Annotated[
    list[str] | None,
    typer.Argument(help="Folders, files or archives; - is standard input.", show_default=False),
]
Save = Annotated[str | None, option("Keep the result in the warehouse.", metavar="NAME")]
Seed = Annotated[int | None, option("Seed for the split. Default 0.")]


def opening(
    path: Annotated[
        Path | None,
        _general("The warehouse. Default: $SQLFS_DB, else warehouse/sqlfs.duckdb.", "--db"),
    ] = None,
    threads: Annotated[int | None, _general("Cores to use. Default: all.")] = None,
    memory_limit: Annotated[
        str | None, _general("Spill to disk above this, such as 2GB.", metavar="SIZE")
    ] = None,
    spark: Annotated[
        str | None, _general("Run on Spark, with a folder as the warehouse.", metavar="MASTER")
    ] = None,
) -> None: ...


def printing(
    format: Annotated[str | None, _general(one_of(FORMATS, "table"))] = None,
    output: Annotated[
        Path | None,
        _general("Write to a file. Its ending, also .xlsx, sets the format.", "-o", "--output"),
    ] = None,
) -> None: ...


def reading(
    text_columns: Annotated[
        list[str] | None,
        _reading("The text, by name or position. Repeat to join.", "--text-column"),
    ] = None,
    class_column: Annotated[str | None, _reading("The class, by name or position.")] = None,
    id_column: Annotated[str | None, _reading("The column that names each document.")] = None,
    header: Annotated[
        bool | None, _reading("Whether a table has a header row.", "--header/--no-header")
    ] = None,
    delimiter: Annotated[str | None, _reading("What separates a table's cells.")] = None,
    sheet: Annotated[str | None, _reading("The sheet of a workbook.")] = None,
    encoding: Annotated[str | None, _reading("The files' encoding, such as gb18030.")] = None,
    query: Annotated[
        str | None, _reading("What to read from a DuckDB file.", metavar="SQL")
    ] = None,
    classes: Annotated[
        list[str] | None, _reading("Take only these classes.", metavar="A,B")
    ] = None,
    where: Annotated[
        list[str] | None, _reading("Take only rows with this value.", metavar="COLUMN=VALUE")
    ] = None,
    skip_bad: Annotated[
        bool | None, _reading("Go on past unreadable rows and files.", "--skip-bad")
    ] = None,
) -> None: ...


def text(
    tokenizer: Annotated[str | None, _text(one_of(TOKENIZERS, "auto"))] = None,
    min_length: Annotated[int | None, _text("Drop words with fewer characters.")] = None,
    han_only: Annotated[
        bool | None,
        _text("Keep only words that start with a Chinese character.", "--han-only/--no-han-only"),
    ] = None,
    ngrams: Annotated[int | None, _text("Add runs of 2 to N words.", metavar="N")] = None,
    stopwords: Annotated[
        str | None, _text("Words to drop: a file, zh, en or zh,en.", metavar="LIST")
    ] = None,
    user_dict: Annotated[
        str | None, _text("A dictionary in jieba's format.", metavar="FILE")
    ] = None,
    pos: Annotated[
        list[str] | None, _text("Keep only these parts of speech.", metavar="n,v")
    ] = None,
    stem: Annotated[
        bool | None, _text("Cut English words to their stems.", "--stem/--no-stem")
    ] = None,
    strip_html: Annotated[
        bool | None, _text("Drop tags, scripts and styles.", "--strip-html/--no-strip-html")
    ] = None,
    strip_patterns: Annotated[
        list[str] | None,
        _text("Drop what this matches. Repeats.", "--strip-pattern", metavar="REGEX"),
    ] = None,
) -> None: ...


def rule(
    k: Annotated[int | None, option("How many neighbours vote.", "-k")] = None,
    vote: Annotated[str | None, option(one_of(VOTES))] = None,
    method: Annotated[str | None, option(one_of(METHODS))] = None,
) -> None: ...


def split(
    folds: Annotated[int | None, option("Cross-validate on the corpus. Default 5.")] = None,
    holdout: Annotated[float | None, option("Test on this share of the corpus instead.")] = None,
    seed: Seed = None,
) -> None: ...


def parsed(options: dict[str, Any]) -> dict[str, Any]:
    """Options with their typed lists taken apart, as the library wants them."""
    parsers: dict[str, Callable[[list[str]], Any]] = {
        "classes": _class_names,
        "pos": listed,
        "where": lambda values: [_condition(value) for value in values],
        "strip_patterns": lambda values: list(filter(None, values)),
    }
    return {
        name: parsers[name](value) if name in parsers else value
        for name, value in options.items()
        if value is not None
    }


def _class_names(values: list[str]) -> list[str]:
    """One value is a list. Repeated values are whole names, which may then hold commas."""
    return values if len(values) > 1 else listed(values) or []


def _condition(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not equals:
        raise UsageError(f"--where takes COLUMN=VALUE, not '{text}'.")
    return column, value
