"""page/terminal.js relies on the insides of textual-serve's script."""

from hashlib import sha256
from importlib.resources import files


def test_the_script_is_the_one_that_the_page_was_written_for():
    script = files("textual_serve").joinpath("static/js/textual.js").read_bytes()
    assert sha256(script).hexdigest().startswith("c1e7f29ed0facdd3")
