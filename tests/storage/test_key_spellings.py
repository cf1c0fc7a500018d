"""The keys can be changed and reset however the settings file spells their table."""

import pytest

from fiorito.storage.settings import SettingsFile

SPELLINGS = [
    'keys.left = "a"\nkeys.right = "d"',
    'keys.left = "a"\nclock = "pace"\n"keys" . \'right\' = ["d"]\nkeys.down = "s"\n',
    'keys.left = "a"\r\nKeys.right = "d"\r\n',
    'keys = { left = "a", right = "d", down = "s" }',
    'keys = { left.x = "a", left.y = "a", right = "d" }',
    '[keys]\nleft = "a"\n[Keys]\nright = "d"\nleft = "b"',
    '[keys]\njump-left = "a"\njump_left = "b"\nLEFT = [\n  "c",\n]',
    'keys.left.x = 1\nkeys.left.y = 2\nkeys.right = "d"',
    "[keys.left]\nx = 1\n[other]\n[keys.right]\ny = 1",
    '[keys.left]\nx = 1\n[other]\n[keys]\nright = "d"',
    "",
]


@pytest.mark.parametrize("keys", [{}, {"up": ["w"]}, {"left": ["h"], "jump_left": ["H"]}])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_keys_are_saved_and_the_rest_is_kept(tmp_path, spelling, keys):
    start = '# Mine.\ntheme = "notte" # Dark.\n'
    (path := tmp_path / "settings.toml").write_bytes((start + spelling).encode())
    settings = SettingsFile(path, lambda _problem: None)
    settings.change(keys=keys, wrap_cursor=True)
    assert SettingsFile(path, lambda _problem: None).now == settings.now
    assert settings.now.keys == keys
    assert path.read_text().startswith(start)


def test_a_setting_that_is_spelt_twice_is_changed_where_it_counts(tmp_path):
    (path := tmp_path / "settings.toml").write_text("no-guess = true\nno_guess = true")
    SettingsFile(path, pytest.fail).change(no_guess=False)
    assert not SettingsFile(path, pytest.fail).now.rules["no_guess"]
