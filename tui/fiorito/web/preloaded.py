"""Imported by the process that games are forked from, so that each game finds all its code loaded.

That process holds no thread, database or visitor's data. Python gives each fork a new random state.
"""

import gc
import os
import pkgutil
import sys
from importlib import import_module

import fiorito

gc.disable()  # A collection would leave gaps, which each game would then fill and so copy.
for module in pkgutil.walk_packages(fiorito.__path__, "fiorito."):
    is_a_door = module.name.split(".")[1] in ("__main__", "cli", "web")
    if not is_a_door and ".screenshots." not in module.name:  # NumPy may start threads.
        import_module(module.name)
import_module("fiorito.web.game_process")
import_module("fiorito.web.web_driver")
gc.freeze()
if sys.platform != "win32":
    os.setsid()  # When the host's terminal closes, the server ends the games and is told how.
