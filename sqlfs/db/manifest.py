"""The files under `sql/`: where they are, what they hold, and the order of the schema's."""

from functools import cache
from pathlib import Path

_PACKAGED = Path(__file__).parents[1] / "sql"
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "sql"

#: The stages whose files each make a table that can be rebuilt from the base tables.
DERIVED = ("sizes", "counts", "features", "weights", "model", "linear")
#: The ending of a file that takes the place of its namesake in a multi-label warehouse.
MULTI_LABEL = ".multi.sql"


@cache
def text(file: str, is_multi_label: bool = False) -> str:
    """The SQL of a command's file, such as `top/best`, or of one that `files` gave."""
    folder = ROOT if file.startswith("schema/") else ROOT / "commands"
    twin = folder / f"{file}{MULTI_LABEL}"
    path = twin if is_multi_label and twin.is_file() else folder / f"{file}.sql"
    return path.read_text(encoding="utf-8")


@cache
def stages() -> dict[str, list[str]]:
    """The schema's files by stage, each after those that it reads."""
    import tomllib

    listed = tomllib.loads((ROOT / "manifest.toml").read_text(encoding="utf-8"))
    return {
        stage: list(dict.fromkeys(file for pattern in patterns for file in _matching(pattern)))
        for stage, patterns in listed.items()
    }


def files(*names: str) -> list[str]:
    return [file for name in names for file in stages()[name]]


def object_of(file: str) -> str:
    """The table, view or macro that a file of the schema is named after, with its schema."""
    name = file.rpartition("/")[2]
    return name if "." in name else f"main.{name}"


def objects(*names: str) -> list[str]:
    """What some stages make or, with none named, what they all do."""
    return list(map(object_of, files(*names or stages())))


def _matching(pattern: str) -> list[str]:
    if "*" not in pattern:
        return [f"schema/{pattern}"]
    paths = sorted(ROOT.glob(f"schema/{pattern}.sql"))
    return [path.relative_to(ROOT).with_suffix("").as_posix() for path in paths]
