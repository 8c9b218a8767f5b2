from tests.support.stories import IN_PASSING

NPM, PNPM = "Use npm for installs.", "We switched from npm to pnpm for installs."


def test_a_capture_is_told_at_the_end_of_its_turn_and_a_reaction_counts_only_then(user):
    user.start_service()
    chat = user.chat()
    assert "sqlite is enough" in chat.turn(IN_PASSING).notice
    short = user.memories()[0]["id"][:8]
    assert f"id {short}" in chat.turn("thanks").context
    assert not chat.turn("that's wrong").notice
    assert f"1. {short}" in chat.turn("delete that memory").notice
    assert f"Withdrew {short}" in chat.turn("forget 1").notice
    chat.turn("Do not remember this")
    chat.turn("Start remembering again")
    assert user.texts() == [] and "sqlite" not in user.chat().preload()
    assert short in user.run("list", "--withdrawn").stdout
    user.run("restore", short)
    assert "sqlite is enough" in user.texts()[0]


def test_several_matches_are_listed_and_none_is_said_so(user):
    for text in ("Stripe webhooks are retried for three days.", "Stripe keys live in the vault."):
        user.remember(text)
    user.remember("The school pays through Paddle.", cwd=user.project("school"))
    chat = user.chat()
    assert "No memory here matches" in chat.turn("forget what I said about paddle").notice
    assert "Nothing was withdrawn" in chat.turn("forget what I said about stripe keys for now").notice
    listed = chat.turn("Forget what I said about Stripe.").notice
    assert "webhooks" in listed and "vault" in listed and len(user.texts()) == 3
    withdrawn = chat.turn("forget both").notice
    assert len(user.texts()) == 1
    assert "vault" in chat.turn("restore the memory about the vault").notice
    short = next(line for line in withdrawn.splitlines() if "webhooks" in line).split()[2].rstrip(":")
    assert chat.tool("forget", id=short, words="The school pays").failed
    assert not chat.tool("forget", id=short, words="Stripe webhooks are retr...").failed
    assert not user.files_holding("three days")


def test_undoing_a_change_of_mind_revives_the_old_rule_but_forgetting_the_topic_does_not(user):
    user.remember(NPM)
    chat = user.chat()
    chat.turn(f"Remember this: {PNPM}")
    assert "Current again" in chat.turn("no, that's wrong, delete that memory").notice
    assert user.texts() == [NPM]
    chat.turn("restore that memory")
    assert user.texts() == [PNPM]
    user.chat("codex").turn(f"Remember this: {PNPM}")
    chat.turn("forget what I said about installs")
    assert user.texts() == []
    chat.turn("undo that")
    assert user.texts() == [PNPM]
    assert [memory["text"] for memory in user.json("list", "--replaced")["items"]] == [NPM]
