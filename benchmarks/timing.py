"""Timing whole processes, turn and turn about, so that a noisy machine slows all alike."""

import compileall
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import sqlfs
from sqlfs.output.tables import markdown


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0
    output: str = ""


def compile_bytecode() -> None:
    """Spare either side from paying for it in a timed run."""
    for folder in sysconfig.get_path("purelib"), Path(sqlfs.__file__).parent, Path(__file__).parent:
        compileall.compile_dir(folder, quiet=2, workers=0)


def python(*arguments: object) -> Timing:
    """Run the interpreter, and measure its wall time and peak resident memory."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = status
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{arguments} failed:\n{errors.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Timing(seconds, usage.ru_maxrss * unit / 1e6, output.read())


def command(database: Path, *arguments: object) -> Timing:
    return python("-m", "sqlfs", *arguments, "--db", database)


def call(function: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    function()
    return Timing(time.perf_counter() - start)


def scored(function: Callable[..., float], *arguments: object) -> Timing:
    """Time a call that gives an accuracy."""
    start = time.perf_counter()
    accuracy = function(*arguments)
    return Timing(time.perf_counter() - start, output=f"{100 * accuracy:.1f}")


def medians(contenders: Mapping[str, Callable[[], Timing]], runs: int) -> dict[str, Timing]:
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(runs)]
    return {
        name: Timing(
            median(each[name].seconds for each in rounds),
            median(each[name].megabytes for each in rounds),
            rounds[-1][name].output,
        )
        for name in contenders
    }


def show(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    print(*markdown(sqlfs.Result(columns, cells)), "", sep="\n", flush=True)
