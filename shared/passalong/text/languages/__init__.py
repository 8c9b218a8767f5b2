"""The languages that are heard from a table of phrases: Spanish, Portuguese, German, French, Japanese and Korean.

To add one, write its table in a module of this folder and list it in `TABLES`.
"""

from passalong.text.languages import french, german, japanese, korean, portuguese, spanish
from passalong.text.languages.language import Language as Language
from passalong.text.languages.language import unaccented as unaccented

TABLES = (spanish.TABLE, portuguese.TABLE, german.TABLE, french.TABLE, japanese.TABLE, korean.TABLE)


def cued(text: str) -> list[Language]:
    """The languages in which a text might hold a command."""
    words = unaccented(text.lower()) + "_"
    for gap in " -.,!?\n\xa0":
        words = words.replace(gap, "_")
    return [table for table in TABLES if any(cue in words for cue in table.cues.split())]
