"""Time every command, the Python API and a bare SQL client, at 1x and at 10x."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from benchmarks.grow import count_documents, grow
from benchmarks.timing import Timing, call, command, compile_bytecode, medians, python, show
from sqlfs import Warehouse

IMPORTS = "import duckdb, typer", "import duckdb, typer, rjieba, pyarrow.compute"
SQL = (
    "from top_terms where metric = 'chi2' and class = $class and rank <= 20",
    "from top_k('ig', 20) where $class is not null",
    "from class_scores where term = $term",
    "select sum(ig), sum(chi2_avg) from term_scores",
    "from neighbors([$term], 20)",
    "from classify([$term])",
    "from in_context($term)",
    "from similar_docs(1, 10)",
)


def jobs(
    folder: Path, train: Path, test: Path, scale: int, classes: int
) -> dict[str, Callable[[], Timing]]:
    """What to time on corpora that are `scale` times the size of the given ones."""
    folder.mkdir()
    training, testing, extra = (folder / f"{name}.csv" for name in ("train", "test", "extra"))
    size = count_documents(train) * scale
    grow(train, training, size, classes)
    grow(train, extra, size // 100, classes, seed=1)
    grow(test, testing, count_documents(test) * scale, classes)
    stored, scratch = folder / "stored.duckdb", folder / "scratch.duckdb"
    warehouse = Warehouse(stored)
    warehouse.load(training)
    best = warehouse.top(top=1)[0]

    def writing(*arguments: object) -> Timing:
        shutil.copy(stored, scratch)
        return command(scratch, *arguments)

    def loading() -> Timing:
        scratch.unlink(missing_ok=True)
        return command(scratch, "load", training)

    def in_sql(sql: str) -> Timing:
        with duckdb.connect(stored, read_only=True) as client:
            values = {name: best[name] for name in ("class", "term") if f"${name}" in sql}
            return call(lambda: client.execute(sql, values).fetchall())

    reading = partial(command, stored)
    return {
        "load": loading,
        "load --append (1% more)": partial(writing, "load", extra, "--append"),
        "remove": partial(writing, "remove", "train.csv:2"),
        "select": partial(writing, "select", "--metric", "chi2"),
        "info": partial(reading, "info"),
        "top": partial(reading, "top"),
        "top --metric ig": partial(reading, "top", "--metric", "ig"),
        "term": partial(reading, "term", best["term"]),
        "query": partial(reading, "query", "from classes"),
        "classify --text": partial(reading, "classify", "--text", best["term"]),
        "classify SOURCE": partial(reading, "classify", testing, "--format", "csv"),
        "evaluate SOURCE": partial(reading, "evaluate", testing),
        "evaluate --folds 5": partial(reading, "evaluate", "--folds", 5),
        "tune (20 trials, holdout)": partial(reading, "tune", "--top", 4000, "--holdout", 0.2),
        "audit": partial(reading, "audit"),
        "check": partial(reading, "check"),
        "report": partial(reading, "report", "-o", folder / "report.html"),
        "export": partial(reading, "export", "-o", folder / "snapshot.duckdb"),
        "Python: top": partial(call, warehouse.top),
        "Python: classify(text=)": partial(call, partial(warehouse.classify, text=best["term"])),
        **{f"SQL: {sql.split(' where $')[0]}": partial(in_sql, sql) for sql in SQL},
    }


def main(
    train: Path,
    test: Path,
    classes: Annotated[int, typer.Option(help="Split the classes into about this many.")] = 0,
    only: Annotated[str, typer.Option(help="Time the jobs whose names start like these.")] = "",
    runs: int = 3,
) -> None:
    """Both sizes are grown from TRAIN and TEST, so that they differ in size alone."""
    compile_bytecode()
    rows: list[tuple[object, ...]] = []
    with tempfile.TemporaryDirectory() as folder:
        small, large = (jobs(Path(folder, str(n)), train, test, n, classes) for n in (1, 10))
        for name in (name for name in small if name.startswith(tuple(only.split(",")))):
            imports = IMPORTS[name == "classify --text"]
            contenders = {
                "1x": small[name],
                "10x": large[name],
                "bare": partial(python, "-c", imports),
            }
            one, ten, bare = (timing.seconds for timing in medians(contenders, runs).values())
            is_quick = name.split()[0] in ("info", "top", "term") or name == "classify --text"
            over_imports = f"{one / bare:.1f}, {ten / bare:.1f}" if is_quick else None
            rows.append((name, one, ten, ten / one, over_imports))
    show(["job", "1x, s", "10x, s", "10x / 1x", "over the imports"], rows)


if __name__ == "__main__":
    typer.run(main)
