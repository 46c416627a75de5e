"""Time classifying from a model file beside a pickled words pipeline, by command and in Python."""

import csv
import pickle
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import typer
from sklearn.metrics import accuracy_score

from benchmarks import peer
from benchmarks.timing import call, command, compile_bytecode, medians, python, show
from sqlfs import Classifier, Warehouse

PICKLED = """
import csv, pickle, sys
from pathlib import Path
from benchmarks import peer
model, source, output = map(Path, sys.argv[1:])
answers = pickle.loads(model.read_bytes()).predict(peer.prepared(peer.read(source)[0]))
with output.open("w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows([["name", "class"], *enumerate(answers)])
"""


def classes_in(path: Path) -> Sequence[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row["class"] for row in csv.DictReader(file)]


def main(train: Path, test: Path, runs: int = 3) -> None:
    """TRAIN and TEST are as for benchmarks.compare. In Python, both models are open already."""
    compile_bytecode()
    (texts, labels), (new_texts, truth) = peer.read(train), peer.read(test)
    pipeline = peer.linear("words", False).fit(peer.prepared(texts), labels)
    with tempfile.TemporaryDirectory() as folder:
        model, pickled, ours, theirs = (Path(folder, n) for n in ("m", "p", "1.csv", "2.csv"))
        pickled.write_bytes(pickle.dumps(pipeline))
        warehouse = Warehouse(Path(folder, "w.duckdb"))
        warehouse.load(train)
        warehouse.export(model, format="model")
        races = {
            "command": (
                partial(command, model, "classify", test, "-o", ours),
                partial(python, "-c", PICKLED, pickled, test, theirs),
            ),
            "Python": (
                partial(call, partial(Classifier(model).classify, new_texts)),
                partial(call, lambda: pipeline.predict(peer.prepared(new_texts))),
            ),
        }
        times = {
            name: medians(dict(zip("ab", pair, strict=True)), runs) for name, pair in races.items()
        }
        accuracies = [100 * accuracy_score(truth, classes_in(each)) for each in (ours, theirs)]
    rows = [
        (name, t["a"].seconds, t["b"].seconds, t["b"].seconds / t["a"].seconds, *accuracies)
        for name, t in times.items()
    ]
    show(["from", "sqlfs, s", "peer, s", "x sqlfs", "sqlfs, %", "peer, %"], rows)


if __name__ == "__main__":
    typer.run(main)
