"""What `recall` and the prompt hook find with the model on."""

import pytest

from tests.embeddings.helpers import COLOURS, COLOURS_ASKED, OTHERS, found, save, warm
from tests.support.model import give_model
from tests.support.user import User, eventually

AWKWARD = {
    "部署": "每次部署之前先备份数据库。",
    "ветками": "Имена веток начинаются с номера задачи.",
    "scripts/build-signed.sh": OTHERS[0],
    "C++": "The audio engine stays in C++ for now.",
    "don't": "Don't squash merge commits.",
}
LOOKALIKES = (
    "Логи пишем только в формате JSON.",
    "Картинки храним в webp.",
    "日志只用英文写。",
    "ERR_4021 means that the upload was refused, so retry the upload when it fails.",
    "The cafeteria kiosk shows ERR_4012 on Mondays.",
)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """One store for the tests that change nothing."""
    with User(tmp_path_factory.mktemp("reader")) as user:
        save(give_model(user), COLOURS, *OTHERS, *AWKWARD.values(), *LOOKALIKES)
        save(
            user, "Invoices are rendered with Typst, in this repo. Generate them nightly.", cwd=user.project("ledgerly")
        )
        warm(user)
        yield user


def test_a_memory_is_found_in_other_words_and_the_search_says_how(reader):
    answer = reader.json("recall", COLOURS_ASKED)
    assert answer["items"][0]["text"] == COLOURS
    assert answer["search"]["neural"] == "used"
    assert answer["search"]["encode_ms"] > 0 and answer["search"]["rank_ms"] > 0


@pytest.mark.parametrize("query", AWKWARD)
def test_awkward_words_are_found(reader, query):
    assert found(reader, query)[0] == AWKWARD[query]


def test_an_exact_identifier_goes_before_a_closer_meaning(reader):
    assert found(reader, "the upload fails with ERR_4012, should I retry?")[0] == LOOKALIKES[-1]


@pytest.mark.parametrize(
    "query", ["Who won the battle of Hastings?", "QZX9999", "Где купить молоко?", "今天天气怎么样"]
)
def test_an_unrelated_query_finds_nothing(reader, query):
    assert found(reader, query) == []


def test_a_loose_match_is_called_one(reader):
    answer = reader.json("recall", "Where does the shop keep its money?")
    assert 0 < len(answer["items"]) <= 3
    assert "may be unrelated" in answer["warnings"][0]


def test_a_prompt_is_handed_what_bears_on_it_and_no_more(reader):
    context = eventually(
        lambda: reader.chat().without_preload().prompt("Which palette should I use for the plots?").context
    )
    assert COLOURS in context and context.count('\n- "') == 1


def test_a_request_below_a_pasted_log_is_heard(reader):
    log = "".join(f"12:00:{n:02} worker {n} heartbeat ok\n" for n in range(60))
    assert COLOURS in eventually(
        lambda: reader.chat().without_preload().prompt(f"{log}Which palette suits a graph of this?").context
    )


@pytest.mark.parametrize(
    "prompt", ["thanks, nice colours", "ok", "спасибо, всё работает", "好的，谢谢", "Перепиши тест"]
)
def test_chatter_and_unrelated_prompts_are_handed_nothing(reader, prompt):
    assert reader.chat().without_preload().prompt(prompt).context == ""


def test_another_project_speaks_only_when_it_is_named(reader):
    assert "Typst" not in reader.chat().without_preload().prompt("How should we generate the PDF invoices?").context
    assert "Typst" in reader.chat().without_preload().prompt("Generate the PDF bills as we did in ledgerly.").context


def test_an_original_goes_before_later_reports_of_it(neural_user):
    original = "Webhook retries use exponential backoff, capped at five attempts."
    reports = (
        {"text": "I recalled the webhook retry policy decision from memory for the user."},
        {"text": f"The webhook retry policy: {original}", "evidence": "noted"},
    )
    save(neural_user, {"text": original, "created": "2026-01-05T10:00:00Z"}, *reports)
    assert found(neural_user, "webhook retry policy decision")[0] == original


def test_history_gives_the_original_turn_and_the_end_of_a_long_reply(neural_user):
    user = neural_user
    user.run("config", "history", "on")
    user.run("config", "capture", "off")
    decision = "Webhook retries use exponential backoff, capped at five attempts."
    user.chat().turn(decision, "Understood.")
    user.chat().turn("What is our webhook retry policy?", f"According to shared memory, the policy is this. {decision}")
    long_reply = "I renamed one more module and updated its imports. " * 100 + f"{COLOURS} " * 4
    user.chat().turn("Tidy up.", long_reply)
    user.run("sync")
    assert found(user, "What is our webhook retry policy?")[0] == decision
    assert found(user, COLOURS_ASKED)[0] == long_reply.strip()
