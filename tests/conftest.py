import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from hypothesis import HealthCheck, settings

from sqlfs import Warehouse
from sqlfs.cli.demo import SAMPLE
from tests.corpora import EXAMPLE, LINK, MARKUP, tagged

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SQLFS_EXAMPLES", 10)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--client", metavar="PYTHON", help="open the files with this interpreter's DuckDB"
    )


@pytest.fixture
def client(request):
    """An interpreter that stands for a bare DuckDB client."""
    return request.config.getoption("client") or sys.executable


FORMAT_1 = Path(__file__).with_name("format_1")

#: The command line, stopping itself with a signal as it reaches a step.
INTERRUPTED = """
import os, signal as signals, sys
from sqlfs.__main__ import main
from sqlfs.db.duck import DuckDB

signal, step, execute = int(sys.argv.pop(1)), sys.argv.pop(1), DuckDB._execute
def interrupted(self, name, *rest):
    if name == step:
        os.kill(os.getpid(), signal)
    return execute(self, name, *rest)
DuckDB._execute = interrupted
signals.signal(signals.SIGINT, signals.default_int_handler)  # A background job ignores it.
main()
"""


def edit(warehouse, sql):
    with duckdb.connect(warehouse.path) as connection:
        connection.execute(sql)


class Shell:
    """The command line, in a folder and with a warehouse of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.warehouse = Warehouse(folder / "w.duckdb")

    def start(self, *arguments, **how):
        return subprocess.Popen(
            [sys.executable, "-m", "sqlfs", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"SQLFS_DB": str(self.warehouse.path)},
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | how,
        )

    def attempt(self, *arguments, input=""):
        process = self.start(*arguments, stdin=subprocess.PIPE)
        out, err = process.communicate(input)
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def run(self, *arguments, input=""):
        done = self.attempt(*arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json").stdout)


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture
def warehouse(tmp_path):
    """The place for a warehouse, the same as `shell`'s."""
    return Warehouse(tmp_path / "w.duckdb")


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for name, text in EXAMPLE.items():
        path = Path(folder, "corpus", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    Warehouse(folder / "example.duckdb").load(folder / "corpus")
    Warehouse(folder / "news.duckdb").load(SAMPLE)
    Warehouse(folder / "tags.duckdb").load(tagged(400, negatives=0.1))
    return folder


@pytest.fixture
def example(originals, warehouse):
    """The six documents that docs/formulas.md works through."""
    warehouse.path.write_bytes((originals / "example.duckdb").read_bytes())
    return warehouse


@pytest.fixture
def news(originals, warehouse):
    """The bundled sample."""
    warehouse.path.write_bytes((originals / "news.duckdb").read_bytes())
    return warehouse


@pytest.fixture
def tags(originals, warehouse):
    """A multi-label corpus: `tagged(400, negatives=0.1)`."""
    warehouse.path.write_bytes((originals / "tags.duckdb").read_bytes())
    return warehouse


@pytest.fixture
def format_1(tmp_path):
    """A folder with `warehouse.duckdb` and `folder`, as the first release wrote them."""
    shutil.unpack_archive(FORMAT_1 / "written.tar.xz", tmp_path / "old", filter="data")
    return tmp_path / "old"


@pytest.fixture(scope="session")
def pets(tmp_path_factory):
    """Eight documents with saved runs, to be read only. Just the texts say `A Secret`."""
    folder = tmp_path_factory.mktemp("pets")
    texts = {
        "猫": ["喵 鱼 鱼", "喵 鱼 睡", "喵 睡", "喵 骨头"],
        "狗": ["汪 骨头", "汪 骨头 睡", "汪 跑", "汪 跑"],
    }
    rows = [f"{text} A Secret,{name},Owner Li" for name in texts for text in texts[name]]
    (folder / "pets.csv").write_text("\n".join(["text,class,owner", *rows]), encoding="utf-8")
    warehouse = Warehouse(folder / "pets.duckdb")
    warehouse.load(folder / "pets.csv", text_columns="text", class_column="class", han_only=True)
    tests = [("喵 A Secret", "猫"), ("汪 汪 A Secret", "猫"), ("汪 跑", "狗"), ("鸟", "狗")]
    warehouse.evaluate(tests, save="test")
    warehouse.tune(tests, metric="ig", top=[2, 4], k=3, method=["knn", "bayes"], save="grid")
    warehouse.audit(folds=2, save="audit")
    return warehouse


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Classes and terms that a browser, a spreadsheet, a terminal or a file system might obey."""
    warehouse = Warehouse(tmp_path_factory.mktemp("hostile") / "hostile.duckdb")
    names = [MARKUP, LINK, "=cmd()", "../x", "a/b", "A/B", "\x1b[2Jcon", "classes", "中文"]
    rows = [(f"{name} all", name) for name in names] * 2
    warehouse.load(rows, tokenizer="whitespace", keep_spellings=True)
    warehouse.evaluate([(MARKUP, LINK), (LINK, LINK)], save=MARKUP)
    warehouse.audit(folds=2, save=MARKUP)
    return warehouse
