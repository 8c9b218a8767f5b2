import pkgutil
import re
import string
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passalong.text import secrets
from passalong.text.secrets import RULES, redact, rules_for, secret_values

MARKED = re.compile("⟦(.*?)⟧", re.DOTALL)


def unmarked(example):
    return MARKED.sub(r"\1", example)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_catches_its_examples_and_spares_its_near_misses(rule):
    assert rule.catches and rule.spares
    for example in rule.catches:
        text, redacted = unmarked(example), MARKED.sub("[redacted]", example)
        assert list(rule.spans(text)) and rule in rules_for(text), text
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


def test_the_rules_of_every_module_are_used():
    modules = [import_module(f"{secrets.__name__}.{module.name}") for module in pkgutil.iter_modules(secrets.__path__)]
    assert {rule for module in modules for rule in getattr(module, "RULES", ())} == set(RULES)
