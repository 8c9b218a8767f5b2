import json
import random
from pathlib import Path

from passalong.text.machine_text import typed
from passalong.text.memory_requests import FORGET, LIST, RESTORE, heard, without_request
from passalong.text.privacy import hear

REQUESTS = {
    "forget what I said about stripe": (FORGET, "stripe"),
    "Please forget everything I told you about Stripe fees, thanks": (FORGET, "Stripe fees"),
    "Can you forget what we decided about session cookies?": (FORGET, "session cookies"),
    "The build is green. Forget what I said about node.js and run the linter.": (FORGET, "node.js"),
    "forget what I said about the commit message": (FORGET, "the commit message"),
    "remove the pnpm rule from your memory": (FORGET, "the pnpm rule"),
    "delete the memory about `make lint`": (FORGET, "make lint"),
    "no, that's wrong, delete that memory": (FORGET, ""),
    "I only meant this one file, delete that memory": (FORGET, ""),
    "scratch what I said about tabs": (FORGET, "tabs"),
    "nah can u forget wat i told u about stripe plz": (FORGET, "stripe"),
    "forget about the no semicolons rule": (FORGET, "no semicolons"),
    "forget the stripe memory": (FORGET, "stripe"),
    "forget that I said we use stripe": (FORGET, "we use stripe"),
    "Undo that memory.": (FORGET, ""),
    "that memory is wrong": (FORGET, ""),
    "forget what you just saved": (FORGET, ""),
    "forget memory 3fa8c2d1": (FORGET, "3fa8c2d1"),
    "Забудь, что я говорил про Stripe": (FORGET, "Stripe"),
    "удали это воспоминание": (FORGET, ""),
    "忘掉我之前说的关于支付的话": (FORGET, "支付"),
    "olvida lo que dije sobre los pagos": (FORGET, "los pagos"),
    "Esqueça o que eu disse sobre o Stripe": (FORGET, "o Stripe"),
    "Vergiss, was ich über Stripe gesagt habe": (FORGET, "Stripe"),
    "oublie ce que j'ai dit à propos de Stripe": (FORGET, "Stripe"),
    "Stripeについて言ったことは忘れて": (FORGET, "Stripe"),
    "Stripe에 대해 말한 거 잊어줘": (FORGET, "Stripe"),
    "bring that memory back": (RESTORE, ""),
    "What do you remember about this project?": (LIST, ""),
    "/passalong:forget stripe": (FORGET, "stripe"),
    "$passalong:restore 3fa8": (RESTORE, "3fa8"),
    "passalong:list ": (LIST, ""),
    "<command-name>/passalong:forget</command-name>\n<command-args>tabs</command-args>": (FORGET, "tabs"),
}
NEAR_MISSES = (
    "don't forget what I said about the indexes",
    "did you forget what I said about stripe?",
    "forget about the CSS, fix the API",
    "remove the memory leak in the parser",
    "delete that memory limit from the chart",
    'add a test for "undo that memory"',
    "The user types:\nforget what I said about stripe",
    "```\nundo that memory\n```",
    "that's wrong, the port is 8080",
    "forget what I said about this",
    "forget everything you remember about this project",
    "forget that I said that",
    "forget everything I said on this chat",
)


def test_a_request_is_heard_with_its_subject_and_sets_no_flag():
    for prompt, expected in REQUESTS.items():
        request = heard(typed(prompt))
        assert request and (request.action, request.subject) == expected and not request.reaction, prompt
        assert not hear(without_request(typed(prompt))), prompt


def test_talk_about_the_work_is_no_request():
    assert [prompt for prompt in NEAR_MISSES if heard(prompt)] == []


def test_a_request_under_a_condition_is_tentative():
    assert heard("If the migration fails, forget what I said about stripe.").tentative
    assert not heard("Tell me if it fails. Forget what I said about stripe.").tentative


def test_privacy_commands_keep_their_meaning():
    lines = (Path(__file__).parents[1] / "data" / "privacy-commands.jsonl").read_text(encoding="utf-8").splitlines()
    prompts = [json.loads(line)["prompt"] for line in lines]
    assert [prompt for prompt in prompts if without_request(prompt) != prompt] == []
    assert hear(without_request("Forget what I said about stripe. Do not remember this."))


def test_a_request_lies_within_any_prompt():
    chance, pieces = random.Random(1), [*REQUESTS, *NEAR_MISSES, "İ", "\n", ". ", '"', "，"]
    for _ in range(300):
        prompt = "".join(chance.choices(pieces, k=3))
        if request := heard(prompt):
            assert request.subject in prompt[request.start : request.end], prompt
