"""The filters compile a pattern when they first need it. A process that stays does so ahead of its first prompt."""

from passalong.text import dictation, languages, memory_requests, privacy, secrets
from passalong.text.dictation.phrases import LANGUAGES, phrases_from
from passalong.text.privacy.phrases import patterns_of


def warm() -> None:
    """Compile the filters' patterns, the most used first."""
    for prompt in ("Remember this: a.", "Запомни: а.", "记住：一。"):
        privacy.hear(prompt)
        dictation.asks_to_share(prompt)
    memory_requests.heard("forget")
    for rule in secrets.RULES:
        list(rule.spans(rule.catches[0]))
    for phrases in (*LANGUAGES, *map(phrases_from, languages.TABLES)):
        for name in phrases.patterns:
            phrases[name]
    for table in languages.TABLES:
        patterns_of(table)
