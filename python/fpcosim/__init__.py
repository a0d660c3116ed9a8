"""The Python half of fpcosim. The programs run its modules through ../launch.py."""
