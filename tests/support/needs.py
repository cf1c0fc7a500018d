"""What differs between the everyday run and the run of everything, in which nothing may skip."""

import os
import shutil

import pytest

EVERYTHING = bool(os.environ.get("FIORITO_ALL_TESTS"))


def examples(count):
    """The everyday run tries a fifth of the examples."""
    return count if EVERYTHING else count // 5


def program(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    refuse = pytest.fail if EVERYTHING else pytest.skip
    return refuse(f"{names[0]} is not installed")
