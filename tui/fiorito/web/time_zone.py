"""From what a browser says about its time zone to a value for the variable TZ."""

import re
import zoneinfo
from contextlib import suppress
from pathlib import Path


def variable(name: str, minutes_west: str) -> str:
    """Returns an empty string if the browser said nothing that can be used.

    A named zone knows its summer time. Where the host has no file for it, as on Windows, today's
    offset is the next best thing, and every C library understands that.
    """
    if re.fullmatch(r"[\w+-]{1,30}(/[\w+-]{1,30}){0,2}", name, re.ASCII):
        for folder in zoneinfo.TZPATH:
            with suppress(OSError), Path(folder, name).open("rb") as file:
                if file.read(4) == b"TZif":
                    return f":{file.name}"
    if re.fullmatch(r"-?[0-9]{1,3}", minutes_west):
        hours, minutes = divmod(abs(int(minutes_west)), 60)
        return f"LOC{'-' if int(minutes_west) < 0 else '+'}{hours:02}:{minutes:02}"
    return ""
