"""Has CMake build the compiled part of the Python package. pyproject.toml holds the rest."""
import importlib.util
import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
BUILD = ROOT / "build-wheel"


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        options = [f"-DLEVELMILL_{part}=OFF" for part in ("TESTS", "BENCH", "MPI")]
        # pybind11's headers come from its Python package where there is one, and else from the system.
        if (pybind11 := importlib.util.find_spec("pybind11")) and pybind11.origin:
            options.append(f"-DCMAKE_INCLUDE_PATH={Path(pybind11.origin).parent / 'include'}")
        # Afresh, since the last build may have been for another Python.
        options += ["--fresh", f"-DPython_EXECUTABLE={sys.executable}"]
        self.spawn(["cmake", "-S", str(ROOT), "-B", str(BUILD), "-G", "Ninja", *options])
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        self.spawn(["cmake", "--build", str(BUILD), "--parallel", jobs, "--target", "levelmill_python"])
        target = Path(self.get_ext_fullpath(extension.name))
        self.mkpath(str(target.parent))
        self.copy_file(str(BUILD / "python" / "levelmill" / target.name), str(target))


setup(
    version=re.findall(r"project\(levelmill VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("levelmill._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": f"{BUILD.name}/setuptools"}},
)
