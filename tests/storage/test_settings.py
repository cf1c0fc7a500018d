import pytest

from fiorito.storage.settings import SettingsFile


def opened(home, data):
    path, told = home / "settings.toml", []
    path.write_bytes(data)
    return SettingsFile(path, told.append), told


@pytest.mark.parametrize(("mark", "end"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_a_save_keeps_comments_and_the_way_the_file_was_saved(home, mark, end):
    lines = [b"# mine", b"Wrap-Cursor = true  # yes", b"[keys]", b'open = "y" # near', b""]
    settings, told = opened(home, mark + end.join(lines))
    assert settings.now.wrap_cursor
    assert settings.now.keys["open"] == "y"
    assert told == []
    settings.change(wrap_cursor=False, theme="notte", keys={**settings.now.keys, "open": ["f5"]})
    saved = settings.path.read_bytes()
    assert saved.startswith(mark + b"# mine" + end + b"Wrap-Cursor = false  # yes" + end)
    assert b"# near" in saved
    assert SettingsFile(settings.path, told.append).now == settings.now


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('cell_size = "huge"', "cell_size cannot be 'huge'"),
        ("animations = 1", "animations cannot be 1"),
        ('animations = "no"', "animations cannot be 'no': write true | false"),
        ("grade = []", 'grade cannot be []: write "any" | "easy"'),
        ("theme = [1]", "theme cannot be"),
        ("colour = 1", "no setting called 'colour'"),
        ("keys = 1", "[keys]"),
    ],
)
def test_a_fault_is_named_and_the_rest_applies(home, line, named):
    settings, told = opened(home, f"{line}\nwrap_cursor = true".encode())
    assert settings.now.wrap_cursor
    assert [named in remark for remark in told] == [True]


def test_a_file_that_cannot_be_parsed_is_never_overwritten(home):
    settings, told = opened(home, b"theme = = ")
    settings.change(theme="notte")
    assert settings.path.read_bytes() == b"theme = = "
    assert settings.now.theme == "notte"
    assert ["not valid TOML" in remark for remark in told] == [True, True]


@pytest.mark.parametrize(
    ("text", "restarts", "assists"),
    [
        ("", True, True),
        ("second_press = true", True, True),
        ("Second-Press = false", False, False),
        ("confirm_restarts = false", False, True),
        ("second_press = true\nconfirm_restarts = false", False, True),
        ("confirm_assists = true\nsecond_press = false", False, True),
    ],
)
def test_second_press_stands_for_each_confirmation_that_has_no_line(home, text, restarts, assists):
    settings, told = opened(home, text.encode())
    assert (settings.now.confirm_restarts, settings.now.confirm_assists) == (restarts, assists)
    assert told == []


@pytest.mark.parametrize("name", ["confirm_restarts", "confirm_assists"])
@pytest.mark.parametrize("both", [False, True])
def test_changing_one_confirmation_of_a_released_file_leaves_the_other(home, name, both):
    text = f'second_press = {str(both).lower()}\n\n[keys]\nhint = "f1"\n'
    settings, told = opened(home, text.encode())
    settings.change(**{name: not both})
    read = SettingsFile(settings.path, told.append).now
    assert read == settings.now
    assert getattr(read, name) != both
    assert read.confirm_restarts != read.confirm_assists
    assert told == []
