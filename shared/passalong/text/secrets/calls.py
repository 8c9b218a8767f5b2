"""Secrets that are known by their place among the arguments of a call."""

from passalong.text.secrets.names import NAME_WORDS, named
from passalong.text.secrets.rule import Rule, following
from passalong.text.secrets.words import is_quoted_secret

RULES = (
    Rule(
        "name and value as arguments",
        "',|\",",
        r"""(?a)\(\s{0,40}+["']([\w.#-]{2,80}+)["'],\s{0,40}+(?=["'])""",
        named,
        catches=("define('DB_PASSWORD', '⟦swordfish⟧');", "define( 'DB_PASSWORD',  '⟦swordfish⟧' );"),
        spares=("fields = ('password', 'user_password')",),
        also=NAME_WORDS,
    ),
    Rule(
        "password as an argument",
        "password(|connection(|auth=(|login(|auth(|credential(|credentials(",
        r"""(?i)\b(?:set_?password\((?=[^,)]{1,99}\))|(?:(?:auth=?|login|\w{0,20}(?:basicauth"""
        r"""|credentials?))\(|getConnection\([^(),\n]{1,200}+,)[^(),\n]{1,80}+, ?)(?=["'])""",
        following(is_quoted_secret),
        catches=("get(url, auth=('bob', '⟦swordfish⟧'))", 'user.set_password("⟦hunter2⟧")'),
        spares=("get(url, auth=(user, password))",),
    ),
    Rule(
        "signing or network secret as an argument",
        "jwt.|wifi.begin(",
        r"""(?:jwt\.(?:sign|verify|encode|decode)|WiFi\.begin)\((?:\{[^{}]{0,200}+\}|[^(),\n]{1,80}+), ?(?=["'])""",
        following(is_quoted_secret),
        catches=("jwt.sign({ id }, '⟦swordfish⟧')", 'WiFi.begin("Office", "⟦swordfish⟧");'),
        spares=("jwt.sign(payload, process.env.JWT_SECRET)",),
    ),
    Rule(
        "password typed by a browser test",
        ").type(|).fill(|).send",
        r"""(?i)password["'\]]{1,3}\){1,2}\.(?:type|fill|send_?keys)\((?=["'])""",
        following(is_quoted_secret),
        catches=("cy.get('#password').type('⟦swordfish⟧')",),
        spares=("cy.get('#email').type('ann@example.com')",),
    ),
)
