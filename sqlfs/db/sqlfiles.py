"""The files under `sql/`: where they are, and the order in which they are installed."""

from functools import cache
from pathlib import Path

_PACKAGED = Path(__file__).parents[1] / "sql"
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "sql"


@cache
def text(name: str) -> str:
    """The SQL of a file, named like `scores/class_scores`."""
    return (ROOT / f"{name}.sql").read_text(encoding="utf-8")


@cache
def stage(name: str) -> list[str]:
    """The names of a stage's files, each after those that it reads."""
    import tomllib

    stages = tomllib.loads((ROOT / "stages.toml").read_text(encoding="utf-8"))
    return list(stages[name])
