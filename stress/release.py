"""Release 1.0, from this repository's history, to run beside the new code on the same Python and libraries."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "2a5743b"


def install(folder: Path) -> dict[str, str]:
    """The environment in which `python -m caribbean_stud` is release 1.0."""
    archive = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    only_its_own = ["--quiet", "--no-deps", f"--target={folder / 'src'}", "lazy-loader"]
    subprocess.run([sys.executable, "-m", "pip", "install", *only_its_own], check=True, capture_output=True)
    return os.environ | {"PYTHONPATH": str(folder / "src")}
