import pkgutil
import re
import string
import subprocess
import sys
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.text import secrets
from passalong.text.secrets import redact, rules_of, secret_values
from passalong.text.secrets.triggers import FAMILIES, searchable

MARKED = re.compile("⟦(.*?)⟧", re.DOTALL)
RULES = [rule for family in FAMILIES for rule in rules_of(family)]


def unmarked(example):
    return MARKED.sub(r"\1", example)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_catches_its_examples_and_spares_its_near_misses(rule):
    assert rule.catches and rule.spares
    for example in rule.catches:
        text, redacted = unmarked(example), MARKED.sub("[redacted]", example)
        assert list(rule.spans(text, text.lower())), text
        assert redact(text) == redacted
        assert redact(redacted) == redacted
        assert secret_values(text) == MARKED.findall(example)
    for text in rule.spares:
        assert redact(text) == text


PIECES = sorted({word for rule in RULES for text in rule.catches + rule.spares for word in unmarked(text).split(" ")})
EXAMPLES = [unmarked(text) for rule in RULES for text in rule.catches]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(EXAMPLES)), st.sampled_from([" ", "", "\n"]))
def test_redacting_twice_changes_nothing_more(pieces, gap):
    once = redact(gap.join(pieces))
    assert redact(once) == once


@given(
    st.sampled_from(["the password is {} now", "DB_PASSWORD='{}'", "mysql -p{} shop", "密码是{}。", "пароль {}"]),
    st.text(string.ascii_letters + string.digits + "!@#%^*_+-", max_size=400),
)
def test_a_generated_password_goes_whole(sentence, middle):
    assert redact(sentence.format(f"Zq7{middle}k9")) == sentence.format("[redacted]")


def implies(words, trigger):
    """Whether text that holds one of the words must hold one of the trigger's."""
    return all(any(part in word for part in trigger.split("|")) for word in words.split("|"))


@pytest.mark.parametrize("family", FAMILIES)
def test_text_that_could_reach_a_rule_triggers_its_family(family):
    for rule in rules_of(family):
        assert any(
            all(implies(rule.words, trigger) or implies(rule.also, trigger) for trigger in row)
            for row in FAMILIES[family]
        ), rule.name


@given(st.lists(st.sampled_from([*PIECES, "passed", "passes", "passing", "passalong", "mapping"])).map(" ".join))
def test_words_that_hold_a_trigger_by_accident_hide_no_secret(text):
    for rule in RULES:
        assert list(rule.spans(text, searchable(text))) == list(rule.spans(text, text.lower())), rule.name


def test_every_module_with_rules_is_a_family():
    names = [module.name for module in pkgutil.iter_modules(secrets.__path__)]
    assert {name for name in names if hasattr(import_module(f"{secrets.__name__}.{name}"), "RULES")} == set(FAMILIES)


@pytest.mark.parametrize(
    "prompt",
    [
        "Build the signed application as we did for the educational North project.",
        "Fix the code in app.py: the tests fail!",
        "mapping.py: 12 passed in 0.3s",
        "Собери подписанное приложение",
        "构建签名的应用",
    ],
)
def test_an_ordinary_prompt_imports_no_rule_and_compiles_no_pattern(prompt):
    script = (
        "import re, sys; re.compile = None\n"
        "from passalong.text.clean import clean\n"
        f"assert clean({prompt!a}) == {prompt!a}\n"
        "print(*(name for name in sys.modules if '.secrets.' in name))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["passalong.text.secrets.triggers"]
