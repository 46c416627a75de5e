"""The command line: parse, call one `Warehouse` method, render."""

import os
import sys
from typing import Any

import typer

from sqlfs.cli import classifying, corpus, demo, sharing, terms
from sqlfs.cli.commands import register
from sqlfs.cli.printing import say
from sqlfs.errors import SqlfsError, UsageError

PANELS: dict[str, list[Any]] = {
    "Start": [demo.demo],
    "Corpus": [
        corpus.load,
        corpus.relabel,
        corpus.remove,
        corpus.info,
        corpus.check,
        corpus.query,
        corpus.upgrade,
    ],
    "Terms": [terms.top, terms.term, terms.trend, terms.select],
    "Classifying": [
        classifying.classify,
        classifying.evaluate,
        classifying.tune,
        classifying.audit,
    ],
    "Sharing": [sharing.report, sharing.export],
}


def application(only: str = "") -> typer.Typer:
    """All commands or, if `only` names one, just that, which is quicker to set up."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    commands = [(command, panel) for panel, group in PANELS.items() for command in group]
    for command, panel in [pair for pair in commands if pair[0].__name__ == only] or commands:
        register(app, command, panel)
    return app


def run() -> None:
    """Run a command. Every expected failure becomes a message and an exit code here."""
    # Output is UTF-8 with plain line ends on every system, so that pipes and files agree.
    sys.stdout.reconfigure(  # type: ignore[union-attr]
        encoding="utf-8", errors="replace", newline="\n", write_through=False
    )
    try:
        # On Windows, a quoted text such as "5*" would otherwise be taken for a pattern of files.
        application(*sys.argv[1:2])(prog_name="sqlfs", windows_expand_args=False)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SqlfsError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _root() -> None:
    """Find the terms that tell classes of text apart, and classify new documents, in SQL."""
