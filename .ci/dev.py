"""From a fresh clone, with only Python: `python .ci/dev.py demo` or `python .ci/dev.py test`.

Each installs what it needs into `.venv` first. Further arguments go to the demo (such as `--terminal`), or to pytest.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Tests of the real process spend part of their time waiting, which one more worker fills.
WORKERS = (os.cpu_count() or 1) + 1
TASKS = {"demo": ["bot", "demo"], "test": ["pytest", "-n", str(WORKERS), "--dist", "worksteal"]}


def install_step(command: "Sequence[str | Path]") -> None:
    """Standard input and output are left alone, since a piped `demo --terminal` needs all of both."""
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The install failed; the reason is above.")


def installed_python(extra: str) -> Path:
    home = Path(os.environ.get("SAWBONES_VENV") or ROOT / ".venv").absolute()
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, recipe = home / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != recipe:
        print(f"Installing into {home}. This takes a minute, once.", file=sys.stderr)
        install_step([sys.executable, "-m", "venv", home])
        install_step([python, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]"])
        stamp.write_bytes(recipe)
    return python


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sawbones needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    task, *arguments = sys.argv[1:]
    process = subprocess.Popen([installed_python(task), "-m", *TASKS[task], *arguments], cwd=ROOT)
    try:
        return process.wait()
    except KeyboardInterrupt:  # The task has had the same Ctrl-C, and is stopping.
        return process.wait()


if __name__ == "__main__":
    sys.exit(main())
