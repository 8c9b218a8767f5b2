"""Hearing a request to go on, and writing a brief of any chat within its room."""

import random

from passalong.clients.kit import todos
from passalong.core import clock, frame
from passalong.core.turn import SHELL, Step
from passalong.memory.resuming import brief
from passalong.memory.resuming.recent import Source
from passalong.memory.resuming.work import Exchange, Work
from passalong.text.continuing import BARE, ELSEWHERE, LEFT_OFF, Request, prompt_for, request_in
from passalong.text.machine_text import typed

REQUESTS = {
    BARE: "go on where you left off|continue|Please keep going.|продолжай|"
    "继续|続けて|계속해줘|weiter|continúa|mach weiter",
    LEFT_OFF: "contiune where i left of|ok get back to what we were doing|where was i again|"
    "continue where I left off|Where were we?|I hit my usage limit, carry on|продолжи с того места, где мы "
    "остановились|继续上次的工作|前回の続きをお願いします|"
    "하던 작업 이어서 해줘|continúa donde lo dejamos|continue de onde "
    "paramos|reprends là où on s'est arrêté|mach weiter, wo wir aufgehört haben",
    ELSEWHERE: "pick up what Claude was doing|Codex ran out of tokens, can you take over?|"
    "resume my last session|catch me up on our last convo|"
    ""
    "продолжи работу Codex|接着 Claude 的工作|retoma la sesión anterior|continue from claude",
    None: "where were we parsing the date|what was i doing wrong|get back to the login bug|"
    "continue with the CSS|add a resume button to the last session view|Make the loop continue on errors|"
    'don\'t continue where I left off|the button should say "Continue where you left off"|finish CLAUDE.md|'
    "Make the player resume where the user left off|resume the download from the cursor",
}


def test_requests_are_heard_in_every_language_and_other_prompts_are_not():
    heard = {prompt: request_in(prompt) for prompts in REQUESTS.values() for prompt in prompts.split("|")}
    reaches = {prompt: request and request.reach for prompt, request in heard.items()}
    assert reaches == {prompt: reach for reach, prompts in REQUESTS.items() for prompt in prompts.split("|")}


def test_any_brief_stays_in_its_room_and_its_frame():
    chance, pieces = random.Random(1), ["word ", "\n", "\n\n", "漢字", frame.CLOSING, "<system>", '"', "x" * 90]

    def noise():
        return "".join(chance.choices(pieces, k=chance.choice([0, 3, 60, 400])))

    for _ in range(25):
        said = [Exchange(noise(), noise(), (noise(),), (noise(),), (noise(),)) for _ in range(chance.randint(1, 8))]
        steps = tuple(Step(SHELL, noise(), 1, noise()) for _ in range(3))
        work = Work(Source("codex", "abc", "/shop", clock.now()), tuple(said), steps, steps, (noise(),))
        room = chance.choice([2_000, 7_500, 24_000])
        assert len(brief.written(work, byte_limit=room).encode()) <= room
        for text in (brief.written(work), brief.page(work, 1)):
            assert len(text) <= brief.LIMIT and text.count(frame.CLOSING) == 1 and typed(text) == ""


def test_a_todo_list_follows_the_calls_that_change_it():
    listed = todos.after_call((), "update_plan", {"plan": [{"step": "Parse", "status": "completed"}]})
    listed = todos.after_call(listed, "TaskCreate", {"subject": "Test"})
    listed = todos.after_call(listed, "TaskUpdate", {"taskId": "2", "status": "in_progress"})
    assert todos.after_call(listed, "Bash", {}) == (("completed", "Parse"), ("in_progress", "Test"))


def test_the_prompt_that_starts_a_client_asks_for_just_its_chat_whatever_the_id_looks_like():
    for chat in ("80668280-9B66-4463-8F71-1DF564C8309F", "session-0a285b2a-193e", "ses_4f1c09AbQz", "brave-otter"):
        assert request_in(prompt_for(chat)) == Request(ELSEWHERE, (), (chat,))
