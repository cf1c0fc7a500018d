"""Starts a game's process: forked from one that has imported everything, or else anew."""

import asyncio
import multiprocessing
import os
import socket
import sys
from asyncio import StreamReader, StreamWriter
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

_FOR_TEXTUAL = {
    "TEXTUAL_DRIVER": "fiorito.web.web_driver:GameDriver",
    "TEXTUAL_FPS": "60",
    "TEXTUAL_COLOR_SYSTEM": "truecolor",
    "TERM_PROGRAM": "textual",
    "PYTHONSAFEPATH": "1",  # No code is taken from the folder that the server was started in.
}
_CAN_FORK = sys.platform == "linux"
"""A Mac's system libraries are not safe to use after a fork."""


class Forked:
    """A forked game, with as much of asyncio's Process as the server uses."""

    stdin: StreamWriter
    stdout: StreamReader
    stderr: StreamReader

    def __init__(self, process: BaseProcess, streams: list[tuple[StreamReader, StreamWriter]]):
        self._process, self._streams, self._ended = process, streams, asyncio.Event()
        self.stdin, self.stdout, self.stderr = streams[0][1], streams[1][0], streams[2][0]
        self._status = 0
        asyncio.get_running_loop().add_reader(process.sentinel, self._note_end)

    def _note_end(self) -> None:
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self._process.join()
        self._status = self._process.exitcode or 0
        self._process.close()
        self._ended.set()

    async def wait(self) -> int:
        await self._ended.wait()
        return self._status

    def kill(self) -> None:
        if not self._ended.is_set():
            self._process.kill()

    def close(self) -> None:
        for _reader, writer in self._streams:
            writer.close()


def prepare() -> None:
    """Textual reads its variables as it is imported, so they are set before anything starts."""
    os.environ.update(_FOR_TEXTUAL)
    os.environ.pop("NO_COLOR", None)  # That is about the host's terminal, not the visitors'.
    if _CAN_FORK:
        multiprocessing.set_forkserver_preload(["__main__", "fiorito.web.preloaded"])
        with suppress(OSError, EOFError):
            _fork(int).join()  # The first fork waits for the imports, and no visitor should.


async def start(variables: dict[str, str]) -> Forked | Process:
    if _CAN_FORK:
        with suppress(OSError, EOFError):  # Forking needs a socket among the temporary files.
            return await _forked_game(variables)
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "fiorito.web.game_process"),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | variables,
        start_new_session=True,  # The host's ctrl+c is for the server, which then says why.
    )


async def _forked_game(variables: dict[str, str]) -> Forked:
    ours, theirs = zip(*(socket.socketpair() for _stream in range(3)), strict=True)
    streams = [await asyncio.open_connection(sock=end) for end in ours]
    try:
        return Forked(_fork(_play, theirs, variables), streams)
    finally:
        for end in theirs:
            end.close()


def _fork(target: Callable[..., object], *arguments: object) -> BaseProcess:
    if sys.platform == "win32":
        raise OSError
    process = multiprocessing.get_context("forkserver").Process(target=target, args=arguments)
    process.start()
    return process


def _play(streams: tuple[socket.socket, ...], variables: dict[str, str]) -> None:
    from fiorito.web import game_process  # The server itself has no need of the game's code.

    game_process.main_once_forked(streams, variables)
