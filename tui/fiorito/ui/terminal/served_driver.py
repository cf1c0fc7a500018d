"""Textual's driver for a browser, with our own reading of its input."""

import json

from textual.drivers.web_driver import WebDriver

from fiorito.ui.terminal.input_parser import InputParser, served_packets

_ESCAPE, _ESCAPE_IN_FULL = b"\x1b", b"\x1b[27u"
"""A browser sends each key whole, so a lone escape is never the start of alt and the next key."""


class ServedDriver(WebDriver):
    def run_input_thread(self) -> None:
        parser = InputParser()
        for kind, content in served_packets():
            if self.exit_event.is_set():
                return
            if kind == "D":
                for event in parser.feed(_ESCAPE_IN_FULL if content == _ESCAPE else content):
                    self.process_message(event)
            else:
                meta = json.loads(content)
                self.on_meta(meta["type"], meta)
