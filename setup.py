"""Builds the Python package's library. It is plain C, which cffi loads, and needs no Python.h."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

BRIDGE = Path("sim/python")
INCLUDE_PATH = [BRIDGE / "mpfr", Path("sim"), Path("c-model/include"), Path("c-model")]
COMPILING = [
    "-std=c11",
    "-D_GNU_SOURCE",
    "-DFPCOSIM_AS_LIBRARY",
    "-ffunction-sections",
    "-fdata-sections",
    "-fvisibility=hidden",
    "-fno-wrapv",
    *os.environ.get("CFLAGS", "-O3 -g0").split(),
    "-Werror=implicit-function-declaration",
]
LINKING = ["-Wl,--gc-sections,-z,defs", "-pthread"]


def needs_of(file: Path) -> list[Path]:
    """Its headers; and a header's sources, which are its namesake and those that have none."""
    names = re.findall(r'(?m)^#include ["<](.+?)[">]', file.read_text())
    places = [folder / name for name in names for folder in (file.parent, *INCLUDE_PATH)]
    if file.suffix == ".h":
        places += [file.with_suffix(".c")]
        places += [c for c in file.parent.glob("*.c") if not c.with_suffix(".h").exists()]
    return [Path(os.path.normpath(place)) for place in places if place.is_file()]


def library_files() -> list[Path]:
    found = {*BRIDGE.glob("*.c"), *Path("c-model/src").glob("*/*.c")}
    unread = list(found)
    while unread:
        new = set(needs_of(unread.pop())) - found
        found |= new
        unread += new
    return sorted(found)


class BuildLibrary(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        def compile_one(source: str) -> str:
            (built,) = self.compiler.compile(
                [source], self.build_temp, include_dirs=ext.include_dirs, extra_postargs=COMPILING
            )
            return str(built)

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            objects = list(pool.map(compile_one, map(str, ext.sources)))
        library = Path(self.get_ext_fullpath(ext.name))
        self.compiler.link_shared_object(
            objects, str(library), libraries=["m", "dl"], extra_postargs=LINKING
        )
        self.copy_file(str(BRIDGE / "bridge.h"), str(library.parent))


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


files = library_files()
setup(
    version=re.findall(r"(?m)^VERSION := (.+)", Path("Makefile").read_text())[0],
    ext_modules=[
        Extension(
            "fpcosim.model.libbridge",
            sources=[str(file) for file in files if file.suffix == ".c"],
            depends=[str(file) for file in files if file.suffix == ".h"],
            include_dirs=[str(folder) for folder in INCLUDE_PATH],
        )
    ],
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
    # Not in python/, whose digest is the programs' version.
    options={"build": {"build_base": "build/pip"}, "egg_info": {"egg_base": "."}},
)
