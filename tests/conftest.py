import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sqlfs import Warehouse
from sqlfs.cli.demo import SAMPLE
from tests.corpora import EXAMPLE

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
