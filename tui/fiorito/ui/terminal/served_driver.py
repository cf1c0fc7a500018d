"""Textual's driver for a browser, with our own reading of its input."""

import json

from textual.drivers.web_driver import WebDriver

from fiorito.ui.terminal.input_parser import InputParser, served_packets


class ServedDriver(WebDriver):
    def run_input_thread(self) -> None:
        parser = InputParser()
        for kind, content in served_packets():
            if self.exit_event.is_set():
                return
            if kind == "D":
                for event in parser.feed(content):
                    self.process_message(event)
            else:
                meta = json.loads(content)
                self.on_meta(meta["type"], meta)
