"""Prints the lowest versions that pyproject.toml allows, so that they are written only there.

python tests/platforms/lowest_versions.py python      the version of Python
python tests/platforms/lowest_versions.py packages    constraints for pip
"""

import re
import sys
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"


def lower_bound(requirement):
    """Returns the name and the least version, such as ("click", "8.2.0") for "click>=8.2"."""
    found = re.fullmatch(r"([\w.-]*)[>=]=([\d.]+)(,<[\d.]+)?", requirement)
    if not found:
        sys.exit(f"{requirement} needs a lower bound, written as NAME>=VERSION.")
    name, version = found[1], found[2]
    return name, version + ".0" * (2 - version.count("."))


def python(project):
    return lower_bound(project["requires-python"])[1]


def packages(project):
    """What players install is pinned. The tools that only test it are not."""
    requirements = [*project["dependencies"], *project["optional-dependencies"]["web"]]
    return "\n".join("==".join(lower_bound(requirement)) for requirement in requirements)


if __name__ == "__main__":
    answer = {"python": python, "packages": packages}[sys.argv[1]]
    print(answer(tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]))
