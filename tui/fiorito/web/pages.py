"""One page holds the game, and another asks a visitor to wait."""

import re
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from fiorito import language
from fiorito.language import _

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
    with language.speaking(language_of(request)):
        words = {
            "ended": _("The table is closed. A game that you had begun is saved."),
            "again": _("Carry on"),
            "touch": _("Tap to open, hold to flag"),
            "keyboard": _("Keyboard"),
        }
    return _page("game.html", request, 200, base=base, socket=f"ws{base[4:]}/ws", **words)


def full(request: web.Request, base: str) -> web.Response:
    with language.speaking(language_of(request)):
        sorry = _(
            "Sorry, the meadow is full just now. Please wait: this page tries again by itself."
        )
    response = _page("full.html", request, 503, base=base, sorry=sorry)
    response.headers["Retry-After"] = "15"
    return response


def _page(name: str, request: web.Request, status: int, **values: str) -> web.Response:
    template = Template((FOLDER / name).read_text(encoding="utf-8"))
    safe = {key: escape(value) for key, value in values.items()}
    text = template.substitute(safe, language=language_of(request))
    return web.Response(text=text, status=status, content_type="text/html", headers=_HEADERS)
