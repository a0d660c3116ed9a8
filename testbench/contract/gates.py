"""gates.py FOLDER: writes the harness of FOLDER/job.json, with no design, as FOLDER/gates.aag.

Needs the folder `python` on PYTHONPATH.
"""

import json
import sys
from pathlib import Path

from fpcosim.read.yosys.contract import in_harness, read_contract
from fpcosim.read.yosys.netlist_export import export

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job.json").read_text())
    read_contract(job, folder)
    export(in_harness(None, job, folder), folder, "")
