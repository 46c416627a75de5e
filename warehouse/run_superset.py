"""Start a real Superset on 127.0.0.1, import the dashboard, and check that every chart has data.

Run it with the Python that has sqlfs and playwright. It needs Chromium on the PATH.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from bs4 import BeautifulSoup
from playwright.sync_api import Page, Response, sync_playwright

from sqlfs import Warehouse

REQUIREMENTS = ["apache-superset[duckdb]==6.1.0", "rich", "flask-caching==2.3.1", "cachetools"]
HERE = Path(__file__).parent
PATIENCE = 180


def main(
    db: Annotated[Path | None, typer.Option(help="The warehouse, with a saved evaluation.")] = None,
    venv: Annotated[Path, typer.Option(help="Superset's venv.")] = Path(".venv-superset"),
    python: Annotated[str, typer.Option(help="A Python that Superset supports.")] = "python3.11",
    time_column: Annotated[str | None, typer.Option(help="The dates, for trends.")] = None,
    port: int = 8088,
    screenshot: Annotated[Path | None, typer.Option(help="Save a picture.")] = None,
    keep: Annotated[bool, typer.Option(help="Go on serving until Ctrl-C.")] = False,
) -> None:
    """Try the Superset dashboard on a snapshot of a warehouse."""
    chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on the PATH.")
    if is_listening(port):
        sys.exit(f"Port {port} is taken. Choose another with --port.")
    password, address = secrets.token_hex(8), f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        Warehouse(db).export(home / "snapshot.duckdb", time_column=time_column)
        Warehouse(db).export(home / "dashboard.zip", snapshot=str(home / "snapshot.duckdb"))
        with serving(install(venv, python), home, port, password):
            with browsing(chromium, address, screenshot) as page:
                log_in(page, password)
                rows = chart_rows(page)
            for chart, count in rows.items():
                print(f"{count:6} rows  {chart}")
            if keep:
                print(f"Serving {address}/superset/dashboard/1/ to admin, password {password}")
                with suppress(KeyboardInterrupt):
                    while True:
                        time.sleep(60)
    if not all(rows.values()):
        sys.exit(
            "A chart has no data. One needs `sqlfs evaluate --save NAME`, and one --time-column."
        )


def install(venv: Path, python: str) -> Path:
    """Superset's command. Its pinned dependencies need a venv of their own."""
    superset = venv.absolute() / "bin" / "superset"
    if not superset.exists():
        found = shutil.which(python) or sys.exit(f"There is no {python}. Name one with --python.")
        subprocess.run([found, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin" / "pip", "install", "--quiet", *REQUIREMENTS], check=True)
    return superset


@contextmanager
def serving(superset: Path, home: Path, port: int, password: str) -> Iterator[None]:
    """A new Superset that keeps its state in `home`, with the bundle there imported."""
    env = os.environ | {
        "SUPERSET_HOME": str(home),
        "SUPERSET_CONFIG_PATH": str(HERE.absolute() / "superset_config.py"),
        "SUPERSET_SECRET_KEY": secrets.token_hex(32),
    }
    admin = "--username admin --firstname sqlfs --lastname admin --email admin@localhost"
    for step in (
        ["db", "upgrade"],
        ["fab", "create-admin", *admin.split(), "--password", password],
        ["init"],
        ["import-dashboards", "--path", str(home / "dashboard.zip"), "--username", "admin"],
    ):
        print("superset", step[0], file=sys.stderr)
        done = subprocess.run([superset, *step], env=env, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
    log = home / "server.log"
    command = [str(superset), "run", "--host", "127.0.0.1", "--port", str(port), "--with-threads"]
    with (
        log.open("w") as file,
        subprocess.Popen(command, env=env, stdout=file, stderr=file) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(log.read_text())
                time.sleep(0.5)
            yield
        finally:
            server.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def browsing(chromium: str, address: str, screenshot: Path | None) -> Iterator[Page]:
    """A page that is tall enough for every chart, since Superset loads only those in view."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=address, viewport={"width": 1500, "height": 2900})
        page.set_default_timeout(PATIENCE * 1000)
        yield page
        if screenshot:
            page.wait_for_timeout(3000)  # The charts slide in.
            page.screenshot(path=screenshot)


def log_in(page: Page, password: str) -> None:
    """Post the form without running its page, whose event log can overwrite the new session."""
    form = BeautifulSoup(page.request.get("/login/").text(), "html.parser")
    token = str(form.select("#csrf_token")[0]["value"])
    page.request.post(
        "/login/", form={"username": "admin", "password": password, "csrf_token": token}
    )


def chart_rows(page: Page) -> dict[str, int]:
    """Open the dashboard as a user does, and count the rows that each chart is sent."""
    charts = page.request.get("/api/v1/dashboard/1/charts").json()["result"]
    names = {chart["id"]: chart["slice_name"] for chart in charts}
    answers: dict[int, Response] = {}

    def note(response: Response) -> None:
        if "/api/v1/chart/data" in response.url:
            asked = response.request.post_data_json or {}
            answers[asked.get("form_data", {}).get("slice_id")] = response

    page.on("response", note)
    page.goto("/superset/dashboard/1/")
    deadline = time.monotonic() + PATIENCE
    while names.keys() - answers.keys() and time.monotonic() < deadline:
        page.wait_for_timeout(500)
    return {name: row_count(answers.get(chart)) for chart, name in names.items()}


def row_count(answer: Response | None) -> int:
    if answer and not answer.ok:
        print(answer.text(), file=sys.stderr)
    return int(answer.json()["result"][0]["rowcount"]) if answer and answer.ok else 0


if __name__ == "__main__":
    typer.run(main)
