"""Set sqlfs up in a virtual environment of its own, then run its demo or its tests.

    python run.py demo
    python run.py test [pytest's arguments]

This needs nothing but Python 3.14 or newer.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent

#: For each task: its environment's folder, what to install there, and the module to run.
TASKS = {
    "demo": (".venv", ".", ["sqlfs", "demo"]),
    "test": (".venv-test", ".[test]", ["pytest", "-n", "auto"]),
}


def prepare(folder: Path, requirement: str) -> Path:
    """The environment's interpreter. It is set up again only when pyproject.toml has changed."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed, project = folder / "installed.toml", (ROOT / "pyproject.toml").read_bytes()
    if not installed.exists() or installed.read_bytes() != project:
        print(f"Installing sqlfs in {folder.name} ...", file=sys.stderr)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        install = [python, "-m", "pip", "install", "--quiet", "--editable", requirement]
        if subprocess.call(install, cwd=ROOT):
            sys.exit("The installation failed; pip's message is above.")
        installed.write_bytes(project)
    return python


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS or sys.version_info < (3, 14):
        sys.exit(__doc__)
    name, requirement, module = TASKS[task]
    python = prepare(ROOT / name, requirement)
    code = subprocess.call([python, "-m", *module, *arguments], cwd=ROOT)
    if task == "demo" and not code:
        activate = rf"{name}\Scripts\activate" if os.name == "nt" else f"source {name}/bin/activate"
        print(f"To have `sqlfs` on your path, first run: {activate}", file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
