from tests.support.stories import IN_PASSING

STRIPE = "Stripe webhooks are retried for three days."


def test_one_sentence_withdraws_a_memory_and_capture_goes_on(user, client):
    stripe = user.remember(STRIPE)["id"][:8]
    chat = user.chat(client)
    answer = chat.turn("forget what I said about stripe")
    assert f"passalong restore {stripe}" in answer.notice and "Start remembering" not in answer.notice
    chat.turn(IN_PASSING)
    (kept,) = user.texts()
    assert "sqlite is enough" in kept
    assert "Withdrew" in chat.turn("undo that memory").notice
    assert "Restored" in chat.turn("bring it back").notice
    assert user.texts() == [kept]


def test_a_loose_wording_only_offers_a_memory_and_a_terse_objection_withdraws_one(user):
    user.remember(STRIPE)
    chat = user.chat()
    chat.turn("hello")
    assert chat.turn("remove the shared memory").notice == ""
    assert "Nothing was withdrawn yet" in chat.turn("delete the stripe memory").notice
    assert "Withdrew" in chat.turn("forget #1").notice
    assert "Restored" in chat.turn("undo that").notice
    chat.turn("Remember this: Stripe amounts are in cents")
    assert "Nothing was withdrawn yet" in chat.turn("undo that").notice
    assert chat.turn("undo that").notice == ""
    chat.turn("forget what I said about stripe")
    assert chat.turn("forget 1 and the 2nd").notice.count("Withdrew") == 2
    for objection in ("that wasnt a rule", "dont save that, delete it"):
        chat.turn(f"Remember this: we ship on day {len(objection)}")
        assert "Withdrew" in chat.turn(objection).notice
    assert user.texts() == []
