"""When a text names a project. Both sides give keys, and a shared key is a naming.

`called:x` is "the x project", `proper:x` is a capitalised X within a sentence, and `word:x` is any x.
"""

import re

from passalong.core.project import short_name
from passalong.core.words import STOP_WORDS, is_chinese, stem, tokens

# These name no project, however they are written.
_GENERIC = frozenset(
    """admin android angular ansible api app application apps archive assets auth aws backend base bin bot build
    cache ci cli client cloud code common config configs core current dashboard data database db demo deploy
    desktop dev django doc docker docs documentation dotfiles dotnet entire example examples existing fastapi
    first flask flutter frontend gateway git github gitlab go gradle helm home http infra infrastructure internal
    ios java javascript kafka kotlin kubernetes laravel last legacy lib library libs linux local main master maven
    misc mobile monorepo mysql new next nginx node notes old open own package packages parent personal php
    platform playground plugin plugins postgres previous private prod project projects public python rails react
    redis remote repo repos repository rest root ruby rust sample sandbox scratch script scripts sdk second
    server service services setup shared side site source spring src staging static swift system temp template
    templates terraform test tests tmp tool tools typescript ui upstream util utils vue web webapp website whole
    wiki windows work worker workspace www xcode jira
    новый новом наш нашем этом данном весь всем каждом любом текущем старом другом
    这个 那个 我们 们的 所有 整个 当前 每个 一个 其他 别的 个新 有的 任何 前端 后端 开源""".split()  # noqa: SIM905
)
# These name a project only when capitalised or followed by a word such as "repo".
_ORDINARY = frozenset(
    """account accounts agent agents alert alerts analytics audit backup backups bank billing blog board book
    booking books bridge browser calendar cart catalog chart charts chat checkout cluster comments compiler
    components console content crawler customers delivery design device driver east editor email engine event
    events export feed file files finance form forms forum framework game graph hub identity image images import
    index inventory invoice invoices job jobs landing launcher ledger login logs mail manager map maps market
    media memory message messages metrics migration migrations model models monitor monitoring network news north
    notification notifications onboarding order orders page pages parser payment payments pipeline player portal
    portfolio pricing product products profile proxy query queue release report reports research review router
    runner runtime scheduler schema scraper search security session settings shell shipping shop south status
    storage store stream support sync task tasks theme ticket tickets todo tracker training upload user users
    video viewer wallet warehouse weather west widget widgets workflow""".split()  # noqa: SIM905
)
_NOUNS = frozenset(("project", "repo", "repository", "codebase", "проект", "проекте", "проекта", "репозитории"))
_LOOSE_NOUNS = frozenset(("app", "application", "service"))
_CHINESE_NOUNS = ("项目", "仓库", "工程")
_ANY_ONE = frozenset(("a", "an", "any", "every", "each", "all", "this"))
_MOST_WORDS = 400
_BREAK = re.compile(r"[.,;!?]\s|\n")


def of_repository(project: str) -> set[str]:
    """The keys by which a prompt names this project."""
    name = short_name(project).lower()
    owned = "/".join(project.lower().split("/")[-2:])
    return {f"word:{owned}", f"word:{project.lower()}", *_keys(name, proper=True)}


def given_by(memory: str) -> set[str]:
    """The keys of the projects that a memory calls by name."""
    # The capital in "...in the repo. Add..." starts a sentence, and no name.
    called = (found for clause in _BREAK.split(memory) for found in _called(tokens(clause)))
    return {key for name, proper in called for key in _keys(name, proper)}


def named_in(prompt: str) -> set[str]:
    """The keys of every name that a prompt may be using."""
    words = tokens(prompt)
    words = [*words[:_MOST_WORDS], *words[_MOST_WORDS:][-_MOST_WORDS:]]
    keys = {f"called:{_root(name)}" for name, _ in _called(words)}
    for position, word in enumerate(words):
        name = word.removesuffix("'s").lower()
        if name not in STOP_WORDS:
            keys.add(f"word:{_root(name)}")
            if word.istitle() and position and f". {word}" not in prompt and f"\n{word}" not in prompt:
                keys.add(f"proper:{_root(name)}")
    return keys


def _keys(name: str, proper: bool) -> set[str]:
    if name in _GENERIC or name in STOP_WORDS or len(name) < 2 or name.isdigit():
        return set()
    forms = [
        "called",
        *(["proper"] if proper else []),
        *(["word"] if proper and name not in _ORDINARY else []),
    ]
    return {f"{form}:{_root(name)}" for form in forms}


def _root(name: str) -> str:
    return name if name.isascii() else stem(name)


def _called(words: list[str]) -> list[tuple[str, bool]]:
    """(name, whether it is written as a proper name) for each word beside "project" and its like."""
    found = []
    padded = ["", "", *words, ""]
    for article, before, word, after in zip(padded, padded[1:], words, padded[3:], strict=False):
        noun = word.lower()
        if is_chinese(word):
            for head in (word.partition(n)[0] for n in _CHINESE_NOUNS if n in word):
                found.append((head[-2:], False) if head else (before.lower(), before.isascii()))
        elif noun in _NOUNS or (noun in _LOOSE_NOUNS and before.istitle() and article.lower() == "the"):
            if article.lower() not in _ANY_ONE and noun.isascii() and (article or noun in _NOUNS):
                found.append((before.lower(), not before.isalpha() or (before[0].isupper() and bool(article))))
            if after.istitle() and noun in _NOUNS and before.lower() not in _ANY_ONE:
                found.append((after.lower(), True))
    return [(name, proper) for name, proper in found if name]
