"""What a chat is handed, and what `recall` prints, once there is more than fits."""

import re

from passalong.core import clock
from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, OTHERS, save, warm

PRISMA = "We use Prisma for all database access and migrations."
_SUBJECTS = ("invoice", "avatar", "banner", "coupon", "tooltip", "newsletter", "sidebar", "receipt", "badge", "footer")
_RULES = (
    "Every {} must be approved by the design team before it ships.",
    "The wording of a {} is written in British English, in sentence case.",
    "Never animate a {} for longer than two hundred milliseconds.",
    "A {} has to stay readable on a narrow phone held upright.",
    "Legal reviews each new {} on the first Monday of the month.",
)
FILLERS = [rule.format(subject) for rule in _RULES for subject in _SUBJECTS]


def days_ago(days):
    return clock.now(-days * 86_400)


def entries(block):
    return re.findall(r'^- "(.*?)" \(', block, re.MULTILINE)


def test_the_block_counts_what_it_left_out_and_a_prompt_brings_what_it_needs(neural_user):
    save(neural_user, {"text": PRISMA, "created": days_ago(300)}, *FILLERS)
    warm(neural_user)
    chat = neural_user.chat()
    block = chat.ask("hello").context
    assert PRISMA not in block
    assert f"Left out for lack of room: {len(neural_user.memories()) - len(entries(block))} more memories." in block
    assert "Left out for lack of room" in chat.tool("session_context").text
    for needs_nothing in ("thanks, that looks great", "commit and push this", "continue"):
        assert entries(chat.ask(needs_nothing).context) == []
    assert entries(chat.ask("add a users table and migration").context) == [PRISMA]


def test_a_terse_request_brings_its_rule_and_a_go_ahead_brings_nothing(neural_user):
    governing = {
        "we decided on Prisma as the ORM": "add a users table and migration",
        "Library code never prints, it uses structlog.": "add some debug output to the loader",
        "Airflow DAGs must not do any work at import time.": "add a nightly dag",
    }
    sharing_a_word = ("Continue a failed upload from its last chunk.", "Option 2 of the menu is for support.")
    save(neural_user, *governing, *sharing_a_word, *FILLERS)
    warm(neural_user)
    chat = neural_user.chat().without_preload()
    for go_ahead in ("continue", "2", "ok, option 2 please", "yes, do it"):
        assert entries(chat.prompt(go_ahead).context) == []
    for rule, request in governing.items():
        assert rule in entries(chat.prompt(request).context)
    assert sharing_a_word[0] in entries(chat.prompt("continue the upload").context)


def test_pins_lead_and_then_what_was_said_often_or_lately(user):
    often = {"text": PRISMA, "id": "a" * 16, "created": days_ago(200)}
    again = [
        {"text": text, "repeats": often["id"], "chat": text[:5], "created": days_ago(190)}
        for text in ("Prisma handles the database and migrations.", "Always go through Prisma for the database.")
    ]
    pins = [
        {"text": OTHERS[0], "pinned": True, "created": days_ago(400)},
        {"text": COLOURS, "pinned": True, "project": "everywhere", "created": days_ago(500)},
    ]
    older = [{"text": text, "created": days_ago(20)} for text in FILLERS]
    save(user, often, *again, *pins, {"text": OTHERS[1], "created": days_ago(1)}, *older)
    assert entries(user.chat().ask("hello").context)[:4] == [OTHERS[0], COLOURS, PRISMA, OTHERS[1]]

    save(user, *({"text": f"{number}: {'ab ' * 300}end.", "pinned": True} for number in range(5)))
    block = user.chat().ask("hello").context
    shown = sum(text.endswith("end.") or text in (OTHERS[0], COLOURS) for text in entries(block))
    assert shown < 7 and f", {7 - shown} pinned among them" in block


def test_a_memory_goes_before_history_only_when_it_bears_on_the_question(neural_user):
    user, answer = neural_user, "The staging certificate expired because the renewal cron job was disabled."
    user.run("config", "history", "on")
    user.chat().turn("Look into the outage.", answer)
    user.chat().turn("Draw the sales numbers.", "I drew the plots with a logarithmic axis.")
    save(user, COLOURS, *OTHERS)
    warm(user)
    question = "why did the staging certificate expire"
    texts = [item["text"] for item in user.json("recall", question)["items"]]
    assert texts[0] == answer and OTHERS[2] in texts
    for printed in (user.run("recall", question).stdout, user.chat().tool("recall", query=question).text):
        assert printed.index("renewal cron") < printed.index("5433")
    assert user.json("recall", "which port does the staging database use")["items"][0]["text"] == OTHERS[2]
    assert COLOURS in user.run("recall", COLOURS_ASKED, "--json").stdout
