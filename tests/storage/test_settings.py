import pytest
from hypothesis import example, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from fiorito.storage.keys import DEFAULT_KEYS, YIELDING, remapped
from fiorito.storage.settings import SettingsFile


def opened(home, data):
    path, told = home / "settings.toml", []
    path.write_bytes(data)
    return SettingsFile(path, told.append), told


@pytest.mark.parametrize(("mark", "end"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_a_save_keeps_comments_and_the_way_the_file_was_saved(home, mark, end):
    lines = [b"# mine", b"Wrap-Cursor = true  # yes", b"[keys]", b'open = "y" # near', b""]
    settings, told = opened(home, mark + end.join(lines))
    assert (settings.now.wrap_cursor, settings.now.keys["open"], told) == (True, ("y",), [])
    settings.change(wrap_cursor=False, theme="notte", keys={**settings.now.keys, "open": ("f5",)})
    saved = settings.path.read_bytes()
    assert saved.startswith(mark + b"# mine" + end + b"Wrap-Cursor = false  # yes" + end)
    assert b"# near" in saved
    assert SettingsFile(settings.path, told.append).now == settings.now


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('cell_size = "huge"', "cell_size cannot be 'huge'"),
        ("animations = 1", "animations cannot be 1"),
        ("theme = [1]", "theme cannot be"),
        ("colour = 1", "no setting called 'colour'"),
        ("keys = 1", "[keys]"),
        ('keys.opn = "w"', "no action called 'opn'"),
        ('keys.open = "banana"', "'banana' is not a key"),
        ('keys.flag = "b"', "b is given to both flag and open"),
        ('keys.flag = "n"', "n is given to both new and flag"),
    ],
)
def test_a_fault_is_named_and_the_rest_applies(home, line, named):
    settings, told = opened(home, f"{line}\nwrap_cursor = true".encode())
    assert (settings.now.wrap_cursor, [named in remark for remark in told]) == (True, [True])


def test_a_file_that_cannot_be_parsed_is_never_overwritten(home):
    settings, told = opened(home, b"theme = = ")
    settings.change(theme="notte")
    assert (settings.path.read_bytes(), settings.now.theme) == (b"theme = = ", "notte")
    assert ["not valid TOML" in remark for remark in told] == [True, True]


KEYS = st.sampled_from([key for keys in DEFAULT_KEYS.values() for key in keys] + ["Ctrl-C", "y"])


@examples(max_examples=500)
@example({"left": "a", "open": "f"})
@example({"up": "w", "left": "a", "down": "s", "right": "d", "open": "f"})
@given(st.dictionaries(st.sampled_from(list(DEFAULT_KEYS)), st.lists(KEYS, min_size=1)))
def test_whatever_is_wished_each_key_has_one_action_and_each_action_a_key(wishes):
    keys, _problems = remapped(wishes)
    bound = [key for some in keys.values() for key in some]
    assert len(bound) == len(set(bound))
    assert all(keys[action] for action in keys.keys() - YIELDING)


def test_an_extra_s_default_key_gives_way_to_the_player_s_own_without_a_word():
    keys, problems = remapped({"up": "w", "open": "z"})
    assert (keys["up"], keys["open"], keys["practise"], problems) == (("w",), ("z",), (), [])
