from tests.support.stories import ASK_NORTH, FIX_PROMPT, FIX_REPLY, FIX_STEPS, IN_PASSING


def test_a_decision_said_in_passing_is_kept_once_and_announced_once(user, client):
    chat = user.chat(client)
    told = chat.turn(IN_PASSING, "Fixed the import.") + chat.stop("Fixed the import.")
    (memory,) = user.memories()
    assert "sqlite is enough for this service" in memory["text"]
    assert (memory["agent"], memory["chat"], memory["evidence"]) == (client, chat.id, "stated")
    assert (told + chat.turn("thanks")).notice.count("sqlite is enough") == 1
    assert not chat.turn("ok").notice


def test_asking_to_do_as_before_is_no_decision(user):
    user.chat().turn(ASK_NORTH, "Built it.")
    assert user.memories() == []


def test_a_fix_that_the_model_does_not_save_is_not_kept(user, client):
    user.chat(client).turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS)
    assert user.memories() == []
    assert not user.files_holding("libwebp")


def test_no_secret_reaches_a_file(user, client):
    token = "ghp_" + "Zq7Lm2Xv9Rt4" * 3
    user.run("config", "history", "on")
    chat = user.chat(client)
    chat.ask("Remember this: to reach staging, log in as admin with Tr0ub4dor-x91 and pick the EU region.")
    chat.shell("mysql -uroot -pS3cr3tPw77 shop", 0, f"export GITHUB_TOKEN={token}")
    for secret in ("Tr0ub4dor-x91", "S3cr3tPw77", token):
        assert not user.files_holding(secret)
    chat.stop("I used Tr0ub4dor-x91 and it worked.")
    (text,) = user.texts()
    assert "log in as admin" in text and "pick the EU region" in text
    assert not user.files_holding("Tr0ub4dor")
