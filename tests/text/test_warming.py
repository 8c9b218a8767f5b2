from passalong.text import languages, secrets
from passalong.text.privacy.phrases import patterns_of
from passalong.text.warming import warm


def test_warming_compiles_every_secret_rule_and_language():
    patterns_of.cache_clear()
    warm()
    assert all("compiled" in vars(rule) for rule in secrets.RULES)
    assert patterns_of.cache_info().currsize == len(languages.TABLES)
