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
