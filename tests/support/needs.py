"""Programs that some tests drive. CI requires them, and elsewhere those tests are skipped."""

import os
import shutil

import pytest


def program(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    refuse = pytest.fail if os.environ.get("FIORITO_ALL_TESTS") else pytest.skip
    return refuse(f"{names[0]} is not installed")
