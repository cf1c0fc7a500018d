"""A real server on loopback, and a browser's view of it."""

import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pyte

from tests.support.program import PROGRAM


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, limit=30, wait=time.sleep):
    deadline = time.monotonic() + limit
    while not (found := check()) and time.monotonic() < deadline:
        wait(0.05)
    return found


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def listening(command, port, **options):
    with subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, **options) as process:
        try:
            assert eventually(lambda: is_listening(port) or process.poll() is not None)
            process.port, process.url = port, f"http://127.0.0.1:{port}"
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


def server(*options, port=None):
    port = port or free_port()
    return listening([PROGRAM, "serve", "--port", port, *options], port, stdout=subprocess.DEVNULL)


class Screen:
    """What a stream of terminal output would show."""

    def __init__(self, width=80, height=24):
        self.screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data):
        if isinstance(data, bytes):
            self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)
