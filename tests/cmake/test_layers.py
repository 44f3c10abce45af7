"""The build refuses an #include from a folder that is not linked."""
import subprocess
from pathlib import Path

import pytest

LAYERS = Path(__file__).resolve().parents[2] / "tools/cmake/layers.cmake"
PROJECT = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.25)\nproject(toy CXX)\n"
                      f'add_subdirectory(kernels)\nadd_subdirectory(src)\ninclude("{LAYERS}")\n',
    "kernels/CMakeLists.txt": "add_library(levelmill_kernels STATIC fast.cpp)\n",
    "src/CMakeLists.txt": "add_subdirectory(base)\nadd_subdirectory(pack)\nadd_subdirectory(cli)\n",
    "src/base/CMakeLists.txt": "add_library(levelmill_base STATIC text.cpp)\n",
    "src/pack/CMakeLists.txt": "add_library(pack STATIC reader.cpp)\n"
                               "target_link_libraries(pack PUBLIC levelmill_base)\n"
                               "target_link_libraries(pack PRIVATE levelmill_kernels)\n",
    "src/cli/CMakeLists.txt": "add_library(cli STATIC main.cpp)\ntarget_link_libraries(cli PRIVATE pack)\n",
    "kernels/fast.cpp": "",
    "src/base/text.cpp": "",
    "src/base/range.h": "",
    "src/pack/reader.cpp": '#include "kernels/fast.h"\n',
    "src/cli/main.cpp": '#include "base/range.h"\n#include "pack/reader.h"\n',
}


@pytest.mark.parametrize("file, header", [
    ("src/base/range.h", "pack/reader.h"),
    ("src/cli/main.cpp", "kernels/fast.h"),
    ("src/base/text.cpp", "../pack/reader.h"),
])
def test_an_include_needs_a_link(tmp_path, file, header):
    root = tmp_path / "with a space"
    for name, text in PROJECT.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja"], cwd=root, check=True, capture_output=True)

    def check():
        return subprocess.run(["ninja", "check_layers"], cwd=root / "build", text=True, capture_output=True)

    assert check().returncode == 0
    (root / file).write_text(f'#include "{header}"\n')
    refused = check()
    assert refused.returncode != 0 and f"{file} includes {header}" in refused.stdout
