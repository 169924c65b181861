"""Stops an install where Numba or OR-Tools has no wheel, and says what would work."""

import platform
import struct
import sys
import sysconfig
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEWEST = (3, 14)  # `requires-python` says the same to those who install a built wheel
WHAT_WORKS = (
    "It runs with 64-bit CPython 3.11 to {}.{}, on Linux with glibc 2.28 or later (x86-64 or ARM), "
    "on a Mac with Apple silicon, and on x86-64 Windows."
).format(*NEWEST)


class CheckPython(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if lacking := _python_without_wheels() or _system_without_wheels():
            sys.exit(
                "mazesolve needs Numba and OR-Tools, which do not both have a wheel for "
                f"{lacking}. {WHAT_WORKS}"
            )


def _python_without_wheels() -> str | None:
    kind, bits = platform.python_implementation(), 8 * struct.calcsize("P")
    if (kind, bits) != ("CPython", 64) or sys.version_info[:2] > NEWEST:
        return f"this Python ({bits}-bit {kind} {platform.python_version()})"
    return None


def _system_without_wheels() -> str | None:
    if Path(sys.base_prefix, "conda-meta").is_dir():  # conda has builds of its own
        return None
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        return "an Intel Mac, or an Intel Python on any Mac"
    if sysconfig.get_platform() == "win-arm64":
        return "Windows on ARM"
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        return "a Linux with musl, such as Alpine"
    return None
