"""Brings the Italian catalogue up to date and compiles it: python -m tests.support.catalogue"""

import io
import tomllib

from babel.messages import Catalog, extract, mofile, pofile

from fiorito.language import CATALOGUES, DOMAIN, about_mines
from fiorito.storage.home import built_in

SOURCE = CATALOGUES / "it/LC_MESSAGES" / f"{DOMAIN}.po"
COMPILED = SOURCE.with_suffix(".mo")
PLURALS = "nplurals=2; plural=(n != 1);"
HEADER = f"""# Italian. Model-made: no native speaker has reviewed it.
msgid ""
msgstr ""
"Project-Id-Version: fiorito-tui\\n"
"POT-Creation-Date: 2026-12-25 00:00+0000\\n"
"Language: it\\n"
"Plural-Forms: {PLURALS}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
CLICKS_OWN = (
    *("Usage:", "Options", "Error: {message}", "Aborted!", "required"),
    *("Show this message and exit.", "Show the version and exit."),
    *("Missing argument", "Missing option", "Try '{command} {option}' for help."),
    *("Invalid value for {param_hint}: {message}", "{value!r} is not a valid {number_type}."),
    "{value} is not in the range {range}.",
    "No such option {name!r}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
)


def messages():
    """Every message, and again about mines wherever that differs."""
    found = [
        message for _file, _line, message, *_rest in extract.extract_from_dir(CATALOGUES.parent)
    ]
    course = tomllib.loads((built_in("boards") / "lessons.toml").read_text(encoding="utf-8"))
    for lesson in course["lesson"]:
        found += [lesson["title"], *(example["text"] for example in lesson["example"])]
    both = {}
    for message in (*found, *CLICKS_OWN):
        plural = isinstance(message, tuple)
        both[message] = both[
            tuple(map(about_mines, message)) if plural else about_mines(message)
        ] = None
    return list(both)


def read():
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, locale="it")


def compiled(catalogue):
    mofile.write_mo(out := io.BytesIO(), catalogue)
    return out.getvalue()


def update(translations):
    catalogue = Catalog("it")
    catalogue.mime_headers = [("Plural-Forms", PLURALS)]
    for message in messages():
        catalogue.add(message, translations.get(message, ""))
    with SOURCE.open("wb") as file:
        file.write(HEADER.encode())
        pofile.write_po(file, catalogue, width=100, no_location=True, omit_header=True)
    COMPILED.write_bytes(compiled(read()))


if __name__ == "__main__":
    update({message.id: message.string for message in read()})
