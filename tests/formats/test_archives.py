import tracemalloc
import zipfile
from io import BytesIO

import pytest

from fiorito import FioritoError
from fiorito.formats import archives
from tests.support import foreign
from tests.support.archives import evfs, zipped

EVF = next(data for name, data in foreign.every().items() if name.endswith(".evf"))


def listed(data, most=10):
    found = archives.members(BytesIO(data), most)
    return [(name, item if isinstance(item, bytes) else str(item)) for name, item in found]


def test_a_zip_gives_its_files_without_the_clutter():
    files = {"a/": b"", "a/one.txt": b"1", "__MACOSX/a/._one.txt": b"?", ".DS_Store": b"?"}
    assert listed(zipped(files | {"two": b"2"})) == [("a/one.txt", b"1"), ("two", b"2")]


@pytest.mark.parametrize("checksum", [0, 32])
def test_a_set_gives_its_games_even_from_inside_a_zip(checksum):
    games = evfs({"one": EVF, "due è": EVF}, checksum)
    assert archives.recognises(BytesIO(games))
    assert listed(games) == [("one", EVF), ("due è", EVF)]
    assert listed(zipped({"s.evfs": games})) == [("s.evfs/one", EVF), ("s.evfs/due è", EVF)]
    assert listed(games[:-40]) == [("one", EVF), ("due è", "It is cut short.")]


def test_no_single_replay_or_board_passes_for_an_archive():
    assert not any(archives.recognises(BytesIO(data)) for data in foreign.every().values())


def test_a_bad_file_does_not_stop_the_rest():
    data = zipped({"bad": b"spoil me", "good": b"fine"}, zipfile.ZIP_STORED)
    assert listed(data.replace(b"spoil", b"SPOIL")) == [
        ("bad", "It is cut short or damaged."),
        ("good", b"fine"),
    ]
    assert listed(zipped({"huge": bytes(17 << 20), "good": b"fine"})) == [
        ("huge", "The file is too large: the limit is 16 MB."),
        ("good", b"fine"),
    ]
    assert "unusual method" in listed(zipped({"a": b"1"}, zipfile.ZIP_BZIP2))[0][1]


def test_a_cut_zip_and_too_many_files_are_refused():
    data = zipped({"a": b"1", "b": b"2"})
    with pytest.raises(FioritoError, match="Unreadable zip"):
        listed(data[:-30])
    with pytest.raises(FioritoError, match="too many files: the limit is 1"):
        listed(data, most=1)


def test_only_one_file_is_held_at_a_time():
    file = BytesIO(zipped({str(number): bytes(1 << 20) for number in range(20)}))
    tracemalloc.start()
    total = sum(len(data) for _name, data in archives.members(file, 20))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == 20 << 20
    assert peak < 6 << 20
