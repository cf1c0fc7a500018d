"""A real server keeps all that its visitors make, and tells them at once when it cannot."""

import asyncio
import json
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import aiohttp
import pytest

from fiorito import Level, Size, deal
from fiorito.formats.boards import share_code
from fiorito.storage.database import FILE_NAME
from fiorito.web import visitors
from tests.support.program import objects, terminal
from tests.support.serving import browser, eventually, server, visit
from tests.support.stored import WON, stock
from tests.support.visiting import folder_of, rows_in, short_disk_for_programs
from tests.web.tab import CODE

ODD_COOKIES = [
    'prefs={"a":1,"b":[2, 3]}; OURS',
    'a=b"c; OURS',
    "a=b\\c; OURS",
    "a,b=c; OURS",
    "città=è; OURS",
    "OURS; a b=c",
    f"long={'x' * 4000}; OURS; longer={'x' * 4090}; more={'x' * 4000}",
    f"OURS; {visitors.COOKIE}={'x' * 43}",
]


@pytest.fixture
def regular(home):
    """The Cookie header and the folder of someone who has won a game here."""
    cookie = visitors.new_cookie()
    stock(folder := home / "visitors" / visitors.name_of(cookie), WON)
    return f"{visitors.COOKIE}={cookie}", folder


def play_more(folder, games):
    """Adds copies of the first game, each as large as an Expert win."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as history:
        history.executescript(f"""
            WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {games})
            INSERT INTO games (started, played, league, name, origin, day, result, time_ms)
                SELECT started, played, league, name, origin, day, result, time_ms FROM games, n;
            INSERT INTO boards SELECT id, rules_version, setup || printf('%7500s', ''), mines
                FROM games, boards WHERE id > 1;
            INSERT INTO moves SELECT id, number, ms, action, cell FROM games, moves WHERE id > 1;
        """)


def is_a_lost_game(data, folder):
    (folder / "game.fiorito").write_bytes(data)
    return objects("show", folder / "game.fiorito")[0]["result"] == "lost"


async def lose_the_garden(visitor):
    await visitor.sees("Paste", "g")
    await visitor.sees("3 left", f"{CODE}\r")
    await visitor.sees("You lost", "\x1b[H\x1b[6~b\x1b[5~lb")


async def export(visitor, url):
    await visitor.sees("nothing lost", "e")
    await visitor.socket.send_json(["stdin", "\r"])
    async with asyncio.timeout(30):
        async for message in visitor.socket:
            if message.type == aiohttp.WSMsgType.TEXT and "deliver_file" in message.data:
                return f"{url}/download/{json.loads(message.data)[1]}"
    raise AssertionError("No download was offered.")


@pytest.mark.long
async def test_a_year_of_play_is_all_there_after_a_visit(regular):
    cookie, folder = regular
    play_more(folder, 1825)
    before = rows_in(folder)
    with server() as served:
        async with browser(Cookie=cookie) as session, visit(session, served.url) as visitor:
            await lose_the_garden(visitor)
    assert before < rows_in(folder)
    assert ("games", 1826) in rows_in(folder)


@pytest.mark.long
async def test_among_a_thousand_players_neither_another_nor_onlookers_push_anyone_out(home):
    stock(home / "one", WON)
    folders = {folder_of(home, number) for number in range(1000)}
    for folder in folders:
        folder.mkdir(parents=True)
        (folder / FILE_NAME).hardlink_to(home / "one" / FILE_NAME)

    async def come(plays):
        async with browser() as session, visit(session, served.url) as visitor:
            if plays:
                await lose_the_garden(visitor)

    with server() as served:
        await asyncio.gather(*map(come, [False, False, False]))
        await come(plays=True)
    assert all((folder / FILE_NAME).exists() for folder in folders)
    (newcomer,) = set((home / "visitors").iterdir()) - folders
    assert ("games", 1) in rows_in(newcomer)


async def test_someone_who_only_does_a_lesson_keeps_it_through_reloads(home):
    with server() as served:
        async with browser() as session:
            async with visit(session, served.url) as visitor:
                await visitor.sees("Sprint", "w")
                await visitor.sees("Guessing well", "\r")
                await asyncio.sleep(1)  # An enter that comes at once is taken for a double press.
                await visitor.sees("cell to go", "\r")
                await visitor.sees("Well done", "\x1b[H\x1b[5~lljja")
                (folder,) = (home / "visitors").iterdir()
                learnt = eventually(lambda: rows_in(folder))
            async with visit(session, served.url) as visitor:
                await visitor.sees("2/5")
    assert learnt
    assert learnt <= rows_in(folder)
    assert ("games", 1) not in learnt


LARGE = share_code.write(deal(Level(Size(200, 200), 8000), 20100, 1), 20100)


@pytest.mark.long
async def test_at_the_host_s_limit_a_visitor_is_told_and_can_make_room(regular):
    cookie, folder = regular
    play_more(folder, 122)
    before = rows_in(folder)
    with server("--max-megabytes", 1) as served:
        async with browser(Cookie=cookie) as session, visit(session, served.url) as visitor:
            await visitor.sees("Your games fill 100%")
            await visitor.sees("Paste", "g")
            await visitor.sees("Your room on this host is full", f"\x1b[200~{LARGE}\x1b[201~\r")
            await visitor.sees("Not saving · Custom 200×200")
            await visitor.sees("0:01", "b")
            assert before <= rows_in(folder)
            assert ("games", 123) not in rows_in(folder)
            await visitor.sees("Statistics", "s")
            for id in range(122, 102, -1):
                await visitor.sees("Delete this game?", "x")
                await visitor.sees("Statistics", "\r")
                assert eventually(lambda id=id: ("games", id) not in rows_in(folder))
                await visitor.watches(1)  # The waiting game is saved at the clock's next tick.
                if ("games", 123) in rows_in(folder):
                    break
    assert {("games", 100), ("games", 123)} <= rows_in(folder)


@pytest.mark.long
async def test_on_a_short_disk_a_newcomer_is_a_guest_and_a_regular_is_not(home, regular, tmp_path):
    cookie, folder = regular
    short = short_disk_for_programs(tmp_path)
    with (tmp_path / "log").open("w") as log, server(log=log, **short) as served:
        async with browser() as session, visit(session, served.url) as visitor:
            await visitor.sees("The server's disk is nearly full")
            await lose_the_garden(visitor)
            file = await session.get(await export(visitor, served.url))
            assert is_a_lost_game(await file.read(), tmp_path)
        async with browser(Cookie=cookie) as session, visit(session, served.url) as visitor:
            await lose_the_garden(visitor)
    assert list((home / "visitors").iterdir()) == [folder]
    assert ("games", 2) in rows_in(folder)
    assert (tmp_path / "log").read_text().count("the disk is nearly full") == 1


async def test_a_browser_with_no_cookie_is_told_and_its_export_outlasts_a_head(home, tmp_path):
    with server() as served:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
            async with visit(session, served.url) as visitor:
                await visitor.sees("keeps no cookie")
                await lose_the_garden(visitor)
                link = await export(visitor, served.url)
                head, file = await session.head(link), await session.get(link)
                assert (head.status, file.status) == (200, 200)
                for name in ("Content-Type", "Content-Disposition"):
                    assert head.headers[name] == file.headers[name]
                assert is_a_lost_game(await file.read(), tmp_path)
    assert list(home.iterdir()) == []


async def test_no_head_request_takes_the_game_from_its_tab(regular):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    with server() as served:
        async with browser(Cookie=regular[0]) as session, visit(session, served.url) as visitor:
            assert (await session.head(served.url)).status == 200
            assert (await session.head(f"{served.url}/ws", headers=handshake)).status == 405
            await visitor.sees("How to play", "?")


def test_other_sites_cookies_make_nobody_a_stranger(regular):
    cookie = regular[0]
    with server() as served:
        for odd in ODD_COOKIES:
            with closing(HTTPConnection("127.0.0.1", served.port)) as connection:
                connection.request(
                    "GET", "/", headers={"Cookie": odd.replace("OURS", cookie).encode()}
                )
                renewed = connection.getresponse().getheader("Set-Cookie", "")
            assert renewed.startswith(cookie), odd[:40]


@pytest.mark.parametrize("is_remote", [True, False])
def test_a_guest_is_told_unless_they_chose_it_themselves(is_remote):
    link = "127.0.0.1 1 127.0.0.1 22" * is_remote
    with terminal("--guest", ready="Quit", SSH_CONNECTION=link) as game:
        game.settle()
        assert ("You are a guest" in game.text) == is_remote
