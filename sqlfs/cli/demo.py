"""The demo: the whole flow on the bundled sample."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sqlfs.cli.corpus import summarize
from sqlfs.cli.printing import Printer, say
from sqlfs.errors import SqlfsError
from sqlfs.result import Result
from sqlfs.warehouse import Warehouse

SAMPLE = Path(__file__).parents[1] / "sample" / "news.csv"
SENTENCE = "主队在比赛最后一分钟进球，球迷欢呼"
NEXT = (
    "term 比赛",
    "classify --text 央行下调利率，股市上涨 --explain",
    "evaluate --folds 5",
    "report -o report.html",
    "query 'from class_scores order by chi2 desc limit 5'",
)


def demo(
    path: Annotated[Path, typer.Option("--db", help="Where to keep it.")] = Path(
        "warehouse/demo.duckdb"
    ),
) -> None:
    """Load a small Chinese sample, rank its terms and classify a sentence."""
    warehouse = Warehouse(path)
    if not path.exists():
        summarize(warehouse, warehouse.load(SAMPLE))
    elif not _holds_sample(warehouse):
        raise SqlfsError(f"{path} holds other documents. Give the demo another file with --db.")
    top = warehouse.top(top=3)
    page: list[str | Result] = ["The terms that mark each class:", top]
    for method, title in ("linear", "the linear model"), ("knn", "cosine KNN"):
        answer = warehouse.classify(text=SENTENCE, method=method).without("name")
        page += [f"Classifying {SENTENCE} by {title}:", answer]
    Printer().print(top, page)
    say(
        "\nThe sample is model-written, so it says nothing about accuracy. Try next:",
        *(f"  sqlfs {command} --db {shlex.quote(str(path))}" for command in NEXT),
        "  sqlfs load YOUR_FOLDER_OR_CSV",
    )


def _holds_sample(warehouse: Warehouse) -> bool:
    sql = "select bool_and(starts_with(name, $file)) as ours from documents"
    return bool(warehouse.query(sql, {"file": f"{SAMPLE.name}:"})[0]["ours"])
