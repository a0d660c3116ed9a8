"""Installs the pinned tools of requirements.txt, in the given folder or else for this user.

It is installed as share/fpcosim/prover/get_tools.py, beside the folder `python`.
"""

import subprocess
import sys
import venv
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1] / "python")

from fpcosim.tools import PYTHON_FOLDER, users_environment  # noqa: E402

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else users_environment()
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [str(folder / "bin/python"), "-m", "pip", "install", "--disable-pip-version-check"]
    if status := subprocess.call([*pip, "--quiet", "-r", str(PYTHON_FOLDER / "requirements.txt")]):
        sys.exit(status)
    (folder / "installed").touch()
    print(f"pyosys and Bitwuzla are in {folder}")
