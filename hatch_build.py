"""Stops an install on a Python that Numba or OR-Tools has no wheel for, and says why."""

import platform
import struct
import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEWEST = (3, 14)  # `requires-python` says the same to those who install a built wheel


class CheckPython(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        kind, bits = platform.python_implementation(), 8 * struct.calcsize("P")
        if (kind, bits) != ("CPython", 64) or sys.version_info[:2] > NEWEST:
            sys.exit(
                "mazesolve needs Numba and OR-Tools, which do not both have a wheel for this "
                f"Python ({bits}-bit {kind} {platform.python_version()}). "
                "Install it with 64-bit CPython 3.11 to {}.{}.".format(*NEWEST)
            )
