"""launch.py MODULE ARGUMENT...: runs main() of fpcosim.MODULE, and imports only what it needs."""

import sys
from importlib import import_module

if __name__ == "__main__":
    del sys.argv[0]
    sys.exit(import_module(f"fpcosim.{sys.argv[0]}").main())
