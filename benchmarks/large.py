"""Load and classify on a very large corpus, and measure the memory."""

import tempfile
from pathlib import Path

import typer

from benchmarks.grow import grow
from benchmarks.timing import command, show


def main(train: Path, test: Path, documents: int = 1_000_000, memory_limit: str = "") -> None:
    """Grow TRAIN to so many documents, and classify a tenth as many grown from TEST."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        grow(train, folder / "train.csv", documents)
        grow(test, folder / "test.csv", documents // 10)
        steps = [
            ("load", folder / "train.csv"),
            ("classify", folder / "test.csv", "-o", folder / "answers.csv"),
        ]
        limit = ["--memory-limit", memory_limit] if memory_limit else []
        timings = [command(folder / "w.duckdb", *step, *limit) for step in steps]
        print(f"{(folder / 'train.csv').stat().st_size / 1e6:,.0f} MB of text\n")
    rows = [
        (step[0], t.seconds, round(t.megabytes)) for step, t in zip(steps, timings, strict=True)
    ]
    show(["command", "seconds", "peak MB"], rows)


if __name__ == "__main__":
    typer.run(main)
