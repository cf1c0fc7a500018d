import asyncio
import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import aiohttp
import pytest

from fiorito.storage.database import FILE_NAME
from fiorito.web import connection, log, visitors
from tests.support.program import objects, refusal
from tests.support.serving import Visitor, browser, eventually, game_of, has_ended, server, visit
from tests.support.stored import WON, stock


async def test_a_visitor_is_kept_from_the_host_s_games_and_paths(home):
    stock(home, WON)
    with server() as served:
        async with browser() as session, visit(session, served.url) as visitor:
            await visitor.sees("No games yet", "s")
            await visitor.sees("Paste a share code or", "sg")
            await visitor.sees("not a share code", "/etc/hostname\r")
    assert len(objects("history")) == 1
    assert not any((home / "visitors").iterdir())


async def test_a_visitor_s_history_that_cannot_be_read_is_not_cleared_away(home):
    cookie = visitors.new_cookie()
    (folder := home / "visitors" / visitors.name_of(cookie)).mkdir(parents=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 999")
    before = (folder / FILE_NAME).read_bytes()
    with server() as served:
        async with browser(Cookie=f"{visitors.COOKIE}={cookie}") as session:
            async with session.ws_connect(f"{served.url}/ws") as socket:
                await Visitor(socket).sees("untouched")
    assert (folder / FILE_NAME).read_bytes() == before


async def test_no_cookie_or_message_can_do_harm(home):
    with server() as served:
        async with browser(Cookie="fiorito=../../x;$(touch y)") as session:
            async with session.ws_connect(f"{served.url}/ws?width=99999999&height=x") as socket:
                for nonsense in (
                    "{",
                    "[]",
                    '["resize", 5]',
                    '["stdin", 1]',
                    '["stdin", "\\ud800"]',
                ):
                    await socket.send_str(nonsense)
                await socket.send_json(["resize", {"width": 80, "height": 24}])
                await Visitor(socket).sees("How to play", "?")
            assert (await session.get(f"{served.url}/download/guess")).status == 404
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "host", "origin", "admitted"),
    [
        ((), None, "http://elsewhere.example", False),
        ((), None, "http://127.0.0.1:1", False),
        ((), None, "null", False),
        ((), "rebound.example", "http://rebound.example", False),
        (("--url", "https://games.example/prato"), None, "https://games.example", True),
        (("--url", "https://games.example/prato"), None, "http://games.example", False),
    ],
)
@pytest.mark.long(keep=2)
async def test_a_websocket_from_another_origin_is_refused(options, host, origin, admitted):
    with server(*options) as served:
        async with browser(**({"Host": host} if host else {})) as session:
            try:
                await (await session.ws_connect(f"{served.url}/ws", origin=origin)).close()
                status = 101
            except aiohttp.WSServerHandshakeError as error:
                status = error.status
    assert status == (101 if admitted else 403)


async def test_the_page_knows_its_public_address_and_the_browser_s_language():
    with server("--url", "https://games.example/prato/") as served:
        async with browser(**{"Accept-Language": "de, en;q=0.5, it-IT;q=0.8"}) as session:
            for path in ("/", "/prato/"):
                response = await session.get(served.url + path)
                assert "wss://games.example/prato/ws" in await response.text()
                cookie = response.cookies[visitors.COOKIE]
                assert cookie["httponly"] is True
                assert cookie["secure"] is True
                assert cookie["path"] == "/prato"
            async with visit(session, served.url) as visitor:
                await visitor.sees("Principiante")


@pytest.mark.long
async def test_a_full_server_is_polite_and_an_idle_game_ends_and_resumes():
    with server("--max-visitors", 1, "--idle-minutes", 0.4 if os.name == "nt" else 0.15) as served:
        async with browser() as first, browser() as second:
            async with visit(first, served.url) as visitor:
                await visitor.sees("Custom field", "d")
                await visitor.sees("99 left", "\x1b[B\x1b[B\r")
                await visitor.sees("assisted", "bii")
                response = await second.get(served.url)
                assert response.status == 503
                assert "Sorry" in await response.text()
                with pytest.raises(aiohttp.WSServerHandshakeError):
                    await second.ws_connect(f"{served.url}/ws")
                assert await visitor.is_sent_away()
            async with visit(first, served.url) as visitor:
                await visitor.sees("as you left it")


@pytest.mark.parametrize("ending", ["terminate", "kill"])
async def test_no_game_outlives_the_server(ending):
    with server() as served:
        async with browser() as session, visit(session, served.url) as visitor:
            game = game_of(served)
            getattr(served, ending)()
            assert await visitor.is_sent_away()
        # Windows has only the abrupt ending.
        assert served.wait(15) == (1 if os.name == "nt" else 0 if ending == "terminate" else -9)
        assert eventually(lambda: has_ended(game))


@pytest.mark.parametrize("returns_at_once", [True, False])
@pytest.mark.long
async def test_a_client_that_stops_reading_loses_its_process_and_not_its_game(returns_at_once):
    with server() as served:
        async with browser() as session, visit(session, served.url) as visitor:
            await visitor.sees("Custom field", "d")
            await visitor.sees("99 left", "\x1b[B\x1b[B\r")
            await visitor.sees("assisted", "bii")
            game = game_of(served)
            # The answers to these come to 20 MB, and nobody reads them.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    for _ping in range(100):
                        await visitor.socket.send_json(["ping", "x" * 200_000])
            if not returns_at_once:
                assert eventually(lambda: not game.is_running())
            async with visit(session, served.url) as again:
                await again.sees("as you left it")
                assert not game.is_running()


@pytest.mark.skipif(os.name == "nt", reason="It needs SIGSTOP.")
@pytest.mark.long
async def test_a_game_that_does_not_end_is_killed():
    with server() as served:
        async with browser() as session:
            async with visit(session, served.url):
                game = game_of(served)
                game.suspend()
            async with visit(session, served.url):
                assert not game.is_running()


async def test_the_log_has_arrivals_departures_and_faults_but_no_secret(tmp_path):
    cookie = visitors.new_cookie()
    with (tmp_path / "log").open("w") as file, server(log=file) as served:
        async with browser(Cookie=f"{visitors.COOKIE}={cookie}") as session:
            async with visit(session, served.url) as visitor:
                await visitor.socket.send_json(["stdin", "q"])
                await visitor.is_sent_away()
            async with visit(session, served.url) as visitor:
                game_of(served).kill()
                await visitor.is_sent_away()
        with socket.create_connection(("127.0.0.1", served.port)) as garbled:
            garbled.sendall(f"GET / HTTP/1.1\r\nCookie : fiorito={cookie}\r\n\r\n".encode())
            assert b"400" in garbled.recv(100)
    lines = (tmp_path / "log").read_text().splitlines()
    assert [re.sub(r"\d+ s|signal 9|exit status \d+", "N", line[20:]) for line in lines] == [
        "visit 1 arrived with a cookie (1 playing)",
        "visit 1 left after N: quit (0 playing)",
        "visit 2 arrived with a cookie (1 playing)",
        "visit 2 had a fault: N",
        "visit 2 left after N: fault (0 playing)",
        "fault in a request: BadHttpMessage",
    ]


def test_a_fault_is_logged_by_its_last_exception():
    errors = b"| cookie = 'secret' |\n\x1b[1mKeyError: \x1b[0m'cell'\nNOTE: 1 of 2 errors shown"
    assert log.cause(1, errors) == "exit status 1, KeyError: 'cell'"


@pytest.mark.parametrize(
    ("name", "offset", "expected"),
    [
        ("Nowhere/Known", "-330", "05:30"),
        ("../../../etc/passwd", "210", "20:30"),
        ("zone.tab", "0", "00:00"),
    ],
)
def test_a_zone_that_the_host_does_not_know_is_taken_from_its_offset(name, offset, expected):
    script = "import time; print(time.strftime('%H:%M', time.localtime(86400)))"
    environment = os.environ | {"TZ": connection.variable(name, offset)}
    shown = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert shown.strip() == expected


def test_a_busy_port_a_bad_address_and_a_missing_extra_are_explained():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "already in use" in refusal("serve", "--port", busy.getsockname()[1])
    assert "whole address" in refusal("serve", "--url", "example.org")
    script = "import sys, fiorito.cli; sys.modules['textual_serve'] = None; fiorito.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)
    assert "fiorito-tui[web]" in done.stderr


async def test_a_key_straight_after_escape_is_not_taken_for_alt_and_that_key():
    with server() as served:
        async with browser() as session, visit(session, served.url) as visitor:
            await visitor.sees("How to play", "?")
            await visitor.socket.send_json(["stdin", "\x1b"])
            await visitor.sees("No games yet", "s")
