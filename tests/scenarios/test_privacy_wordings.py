import pytest

DECISION = "We always deploy from the Zanzibar runner, never from a laptop."
PASTE = "Row 7 was saved in memory, and the Zanzibar session went on.\n" * 170_000


@pytest.mark.parametrize(
    "prompt",
    [
        "No guardes esto en memoria.",
        "これは覚えないで。",
        f"Do not remember this.\n{PASTE}",
        f"{PASTE}\nDo not remember this.",
    ],
    ids=["Spanish", "Japanese", "before ten megabytes", "after ten megabytes"],
)
def test_nothing_is_kept_after_the_command(user, prompt):
    chat = user.chat("claude")
    assert "Start remembering again" in chat.turn(prompt).notice
    chat.turn(DECISION)
    assert user.memories() == []
    assert not user.files_holding("Zanzibar")
