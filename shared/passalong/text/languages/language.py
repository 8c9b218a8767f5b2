"""What a language's table holds, and the notation of its phrases.

Commas part the phrases of a list. Within a phrase, `(a|b)` is a choice, `[a]` may be left out, `<name>` is one of
the table's `words`, and `…` is a few words of any kind. Case, accents and spacing do not matter.
"""

import re
from dataclasses import dataclass

_ACCENTS = tuple(zip("áàâãäçéèêëíîïñóôõöúùûü", "aaaaaceeeeiiinoooouuuu", strict=True))


def unaccented(text: str) -> str:
    """The text at the same length, without the accents that people often leave out."""
    if not text.isascii():
        for accented, plain in _ACCENTS:
            text = text.replace(accented, plain).replace(accented.upper(), plain.upper())
    return text


_NOTATION = str.maketrans(
    {"(": "(?:", "[": "(?:", "]": ")?", ",": "|", "…": ".{0,40}", "ä": "ae?", "ö": "oe?", "ü": "ue?"}
    | dict.fromkeys("'-", " ")
)


@dataclass(frozen=True, eq=False)
class Language:
    """One language's phrases. Each dictionary of phrases is keyed by privacy flag.

    The table applies only to a prompt that holds one of its `cues`, so none may be part of an everyday English word.
    They have no accents, and `_` stands for a space or a hyphen.

    A command fills a clause, apart from `fillers`. Only an `exact` one can erase. The first exact phrase and the
    first of the `lifts` are those that the manual prints. A `clear` wording is about the chat or the agent's memory
    whatever surrounds it. A `weak` one could be about the work, and is void near a word of `work` or `ram`.
    If an order cannot be mistaken for a statement, the language `runs_on`: the manual's phrases are also heard at the
    end of a clause that begins with something else.

    `breaks` are the words that begin a new clause. `mentions` show that a phrase is being talked about, and `hedges`
    that it is conditional, put off or taken back. These lists, `work` and `ram` hold whole words if the language is
    `spaced`. With one of the verbs in `off`, a command not to use memory switches it off, and stops capture too.

    `remember` asks for a statement to be kept. The statement follows a colon or a `that`, or stands in the next
    or previous sentences if the request has a `this`. After `that`, one of the `reminders` opens a task and no
    statement. `remember_after` is a request in the same sentence as its statement, straight after one of the
    `statement_ends`. A sentence that opens with one of `moves_on` is no longer part of the statement.

    `examples` maps a flag, "lift:" and a flag, or "remember" to prompts that must be heard so; a dictated statement
    is marked with braces. `near_misses` must be heard as nothing. Both hold one prompt on each line.
    """

    cues: str
    words: dict[str, str]
    exact: dict[str, str]
    clear: dict[str, str]
    weak: dict[str, str]
    lifts: dict[str, str]
    fillers: str
    breaks: str
    off: str
    mentions: str
    hedges: str
    work: str
    ram: str
    remember: str
    this: str
    moves_on: str
    examples: dict[str, str]
    near_misses: str
    that: str = ""
    reminders: str = ""
    remember_after: str = ""
    statement_ends: str = ""
    spaced: bool = True
    runs_on: bool = False

    def pattern(self, phrases: str, gap: str) -> str:
        """A regular expression for a list of phrases, with `gap` for each space. An empty list matches nothing."""
        for name, words in reversed(self.words.items()):  # A word may use those that come before it.
            phrases = phrases.replace(f"<{name}>", f"({words})")
        phrases = re.sub(r" ?, ?", ",", " ".join(phrases.lower().split()))
        return f"(?:{unaccented(phrases.translate(_NOTATION))})".replace(" ", gap) if phrases else "(?!)"
