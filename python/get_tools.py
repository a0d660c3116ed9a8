"""Installs the prover's pinned tools, or with --yowasp those for ECP5 and Gowin boards.

It is installed as share/fpcosim/prover/get_tools.py, beside the folder `python`.
"""

import subprocess
import sys
import venv
from argparse import ArgumentParser
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1] / "python")

from fpcosim.tools import PYTHON_FOLDER, users_environment  # noqa: E402

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="by default, one for this user")
    parser.add_argument("--yowasp", action="store_true")
    asked = parser.parse_args()
    tools, name, pins = (
        ("YoWASP's tools", "yowasp-env", "../fpga/yowasp-requirements.txt")
        if asked.yowasp
        else ("pyosys and Bitwuzla", "prover-env", "requirements.txt")
    )
    folder = asked.folder or users_environment(name)
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [str(folder / "bin/python"), "-m", "pip", "install", "--disable-pip-version-check"]
    if status := subprocess.call([*pip, "--quiet", "-r", str(PYTHON_FOLDER / pins)]):
        sys.exit(status)
    (folder / "installed").touch()
    print(f"{tools} are in {folder}")
