"""Commands that share results: report and export."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
