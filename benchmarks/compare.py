"""Time `load` + `evaluate` beside the pipelines that people use, as whole processes."""

import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.timing import Timing, command, compile_bytecode, medians, python, show


def load_and_evaluate(train: Path, test: Path, method: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "w.duckdb")
        load = command(database, "load", train, "--method", method)
        evaluate = command(database, "evaluate", test, "--format", "json")
    peak = max(load.megabytes, evaluate.megabytes)
    return Timing(load.seconds + evaluate.seconds, peak, evaluate.output)


def compare(
    train: Path,
    test: Path,
    peers: Annotated[
        str,
        typer.Option(help="Any of words, ngrams, fasttext, balanced, knn; or of threading, loky."),
    ] = "words,ngrams,fasttext",
    method: str = "linear",
    runs: int = 3,
) -> None:
    """TRAIN and TEST are class folders, CSV files with a header, or TSV files without one.

    The peers `threading` and `loky` take several labels, from files in fastText's format.
    """
    several = {"threading", "loky"}.issuperset(peers.split(","))
    program = "benchmarks.peer_several" if several else "benchmarks.peer"
    figures = ["precision_at_1", "micro_f1", "macro_f1"] if several else ["accuracy", "macro_f1"]
    compile_bytecode()
    contenders = {"sqlfs": partial(load_and_evaluate, train, test, method)} | {
        way: partial(python, "-m", program, way, train, test) for way in peers.split(",")
    }
    timings = medians(contenders, runs)
    rows = []
    for name, (seconds, megabytes, output) in timings.items():
        scores = json.loads(output)
        ratio = seconds / timings["sqlfs"].seconds
        quality = (100 * scores[figure] for figure in figures)
        rows.append((name, seconds, ratio, round(megabytes), *quality))
    show(["pipeline", "seconds", "x sqlfs", "peak MB", *(f"{each} %" for each in figures)], rows)


if __name__ == "__main__":
    typer.run(compare)
