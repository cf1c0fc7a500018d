from dataclasses import replace
from datetime import UTC, datetime

import ms_toollib
import pytest

from fiorito.formats import recognise
from fiorito.formats.exports import export
from fiorito.formats.replays import dates
from tests.support import foreign

NEW_YEAR = datetime(2026, 1, 1, 10)
LOCAL_MS = int(NEW_YEAR.timestamp()) * 1000
UTC_MS = int(NEW_YEAR.replace(tzinfo=UTC).timestamp()) * 1000


@pytest.mark.parametrize(
    ("written", "ms"),
    [
        (b"1.1.2026.10:00:00:5503", LOCAL_MS),
        (b"2026-01-01T10:00:00", LOCAL_MS),
        (b"2026-01-01 11:00:00.250+01:00", UTC_MS + 250),
        (b"%d" % (UTC_MS // 1000), UTC_MS),
        (b"%d" % (UTC_MS + 7), UTC_MS + 7),
        (b"%d999" % UTC_MS, UTC_MS),
        *(
            (odd, None)
            for odd in (b"0", b"soon", b"31.2.2026.10:00:00", b"9999-12-31", b"0001-01-01")
        ),
        pytest.param(b"9" * 5000, None, id="huge"),
    ],
)
def test_a_timestamp_gives_the_date_or_none_and_never_spoils_the_game(written, ms):
    assert recognise.read(foreign.rawvf(header=b"Timestamp: %s\n" % written)).started_ms == ms


@pytest.mark.parametrize("name", [name for name in foreign.every() if name != "a.rawvf"])
def test_each_binary_format_gives_its_date(name):
    expected = LOCAL_MS if name == "a.avf" else foreign.STARTED_MS
    assert recognise.read(foreign.every()[name]).started_ms == expected


@pytest.mark.parametrize("extension", [".fiorito", ".evf", ".rawvf"])
@pytest.mark.parametrize("ms", [None, UTC_MS + 123, dates.LATEST_MS - 1])
def test_every_replay_that_we_write_keeps_the_date(extension, ms):
    replay = replace(recognise.read(foreign.avf()), started_ms=ms)
    assert recognise.read(export(replay, extension)).started_ms == ms


def test_ms_toollib_finds_the_date_in_our_evf(tmp_path):
    (path := tmp_path / "a.evf").write_bytes(export(recognise.read(foreign.avf()), ".evf"))
    video = ms_toollib.EvfVideo(str(path))
    video.parse()
    assert video.start_time == 1000 * LOCAL_MS
    assert video.end_time == 1000 * (LOCAL_MS + foreign.OUTCOME["time_ms"])
