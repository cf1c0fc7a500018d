"""One page holds the game, and another asks a visitor to wait."""

import json
import re
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from fiorito import language
from fiorito.language import _
from fiorito.web.connection import VisitEnd

FOLDER = Path(__file__).with_name("page")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
}


def language_of(request: web.Request) -> str:
    wishes = []
    for wish in request.headers.get("Accept-Language", "")[:500].split(","):
        weight = re.search(r";\s*q=(\d(?:\.\d+)?)", wish)
        wishes.append((float(weight[1]) if weight else 1.0, wish.strip()))
    wishes.sort(key=lambda wish: -wish[0])
    return language.first_spoken(wish for weight, wish in wishes if weight)


def game(request: web.Request, base: str) -> web.Response:
    return _page("game.html", request, 200, base=base, socket=f"ws{base[4:]}/ws")


def full(request: web.Request, base: str) -> web.Response:
    response = _page("full.html", request, 503, base=base)
    response.headers["Retry-After"] = "15"
    return response


def _page(name: str, request: web.Request, status: int, **values: str) -> web.Response:
    template = Template((FOLDER / name).read_text(encoding="utf-8"))
    spoken, words = language_of(request), {code: _words(code) for code in language.LANGUAGES}
    # The page gets every language, since the player's setting can differ from the browser's.
    values |= {"language": spoken, "words": json.dumps(words), "full": words[spoken]["full"]}
    text = template.substitute({key: escape(value) for key, value in values.items()})
    return web.Response(text=text, status=status, content_type="text/html", headers=_HEADERS)


def _words(code: str) -> dict[str, str]:
    with language.speaking(code):
        return {
            VisitEnd.QUIT: _("You quit the game."),
            VisitEnd.IDLE: _("The game closed because nobody had played for a while."),
            VisitEnd.ANOTHER_TAB: _("The game is now open in another tab."),
            VisitEnd.STOPPED: _("The server has stopped."),
            VisitEnd.FAULT: _("The game closed because of a fault."),
            "saved": _("Any game that you had begun is saved."),
            "guest": _("Nothing is saved, because you played as a guest."),
            "failing": _("The server could not save your latest moves."),
            "again": _("Carry on"),
            "down": _("The connection is down. Trying again…"),
            "full": _("Sorry, the server is full just now. This page tries again by itself."),
            "touch": _("Tap to open, hold to flag"),
            "keyboard": _("Keyboard"),
            "choose": _("Choose a file"),
            "copied": _("Copied."),
            "copyHere": _("The browser did not copy it. Copy it from here:"),
            "copy": _("Copy"),
            "pasteHere": _("Hold your finger on this box, and choose Paste:"),
        }
