import threading
from types import SimpleNamespace

from fiorito.controller.player import Player
from fiorito.language import Language
from fiorito.web import ssh


def test_the_watching_thread_speaks_the_player_s_language(monkeypatch):
    said, player = [], Player(language=Language("it"))
    monkeypatch.setattr(ssh, "_end", lambda _player, reason: said.append(reason))
    locks = SimpleNamespace(is_wanted=lambda: True)
    thread = threading.Thread(target=ssh._watch, args=[player, locks])  # noqa: SLF001
    thread.start()
    thread.join()
    assert "connessione" in said[0]
