"""Time `load` on the same documents in each format."""

import gzip
import shutil
import tempfile
from functools import partial
from pathlib import Path

import duckdb
import pandas as pd
import typer

from benchmarks.timing import Timing, command, compile_bytecode, medians, show
from sqlfs.settings import Reading
from sqlfs.sources.reader import Reader


def write_all(frame: pd.DataFrame, folder: Path) -> None:
    frame.to_csv(folder / "utf-8.csv", index=False)
    frame.to_csv(folder / "gb18030.csv", index=False, encoding="gb18030")
    frame.to_csv(folder / "utf-16.tsv", index=False, sep="\t", encoding="utf-16")
    frame.to_json(folder / "array.json", orient="records", force_ascii=False)
    frame.to_json(folder / "lines.jsonl", orient="records", force_ascii=False, lines=True)
    (folder / "csv.gz").write_bytes(gzip.compress((folder / "utf-8.csv").read_bytes(), 1))
    with duckdb.connect(folder / "table.duckdb") as database:
        database.from_df(frame).create("documents")
        database.table("documents").write_parquet(str(folder / "table.parquet"))
    with (folder / "fasttext.txt").open("w", encoding="utf-8") as lines:
        for number, (text, label) in enumerate(zip(frame.text, frame.label, strict=True)):
            lines.write(f"__label__{label} {text}\n")
            (folder / "folders" / label).mkdir(parents=True, exist_ok=True)
            (folder / "folders" / label / str(number)).write_text(text, encoding="utf-8")
    for kind in "zip", "gztar":
        shutil.make_archive(str(folder / "folders"), kind, folder / "folders")


def load(source: Path) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return command(Path(folder, "w.duckdb"), "load", source)


def main(source: Path, runs: int = 3) -> None:
    compile_bytecode()
    rows = [(" ".join((d.text or "").split()), d.label) for d in Reader([source], Reading())]
    with tempfile.TemporaryDirectory() as folder:
        write_all(pd.DataFrame(rows, columns=["text", "label"]), Path(folder))
        timings = medians(
            {path.name: partial(load, path) for path in sorted(Path(folder).iterdir())}, runs
        )
    best = min(timing.seconds for timing in timings.values())
    show(
        ["source", "seconds", "x fastest"],
        [(n, t.seconds, t.seconds / best) for n, t in timings.items()],
    )


if __name__ == "__main__":
    typer.run(main)
