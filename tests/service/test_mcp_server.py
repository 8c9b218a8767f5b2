import json

import pytest


@pytest.fixture
def chat(user):
    chat = user.chat("codex")
    chat.ask("look around")
    return chat


def test_the_tools_are_small_and_only_three_need_approval(user):
    server = user.mcp("codex", user.project(), "codex-mcp-client")
    tools = server.request("tools/list")["tools"]
    assert [t["name"] for t in tools] == [
        "session_context",
        "recall",
        "read_source",
        "last_chat",
        "remember",
        "set_privacy",
        "promote",
        "forget",
    ]
    assert len(json.dumps(tools)) < 4_000
    assert [tool["name"] for tool in tools if tool["annotations"]["destructiveHint"]] == [
        "last_chat",
        "promote",
        "forget",
    ]
    assert "`recall`" in server.greeting["instructions"][:250] and "`remember`" in server.greeting["instructions"][:250]


def test_recall_labels_its_groups_and_puts_this_project_first(user, chat):
    user.remember("Deploy the school site by hand.", cwd=user.project("school"))
    user.remember("Deploy only on weekdays.", "--project", "everywhere")
    user.remember("Deploy the shop through Argo.")
    text = chat.tool("recall", query="deploy").text
    here, elsewhere = (
        "Personal, this project (example.com/acme/shop):",
        "Personal, other project (example.com/acme/school):",
    )
    assert text.index(here) < text.index(elsewhere) > text.index("Personal, everywhere:")
    assert "Argo" not in chat.tool("recall", query="deploy", project="acme/school").text
    assert "by hand" not in chat.tool("session_context").text + chat.tool("recall").text
    assert "does not show that it was never decided" in chat.tool("recall", query="xylophone").text


def test_failures_are_tool_errors_and_save_nothing(user, chat):
    memory = user.remember("Refunds take a day.")
    for name, arguments, cause in [
        ("remember", {"note": "Deploy on weekdays.", "kind": "shared"}, "No team is configured"),
        ("promote", {"id": memory["id"]}, "No team is configured"),
        ("remember", {}, "needs `note`"),
        ("recall", {"query": ["x"]}, "needs `query`"),
        ("forget", {"id": "ffffffff"}, "No memory has the id"),
        ("read_source", {"id": memory["id"], "offset": "999"}, "offset runs from 0"),
        ("summon", {}, "no such tool"),
    ]:
        result = chat.tool(name, **arguments)
        assert result.failed and cause in result.text
    assert user.memories() == [memory]
    assert not chat.tool("forget", id=memory["id"][:8]).failed
    assert user.memories() == []


def test_a_model_that_retells_a_dictation_saves_it_once(user, chat):
    chat.ask("Remember this: refunds take a day to reach the card.")
    assert "Already remembered" in chat.tool("remember", note="Refunds need one day to reach the card.").text
    assert user.texts() == ["refunds take a day to reach the card."]


def test_a_note_passes_the_secret_filter(user, chat):
    chat.tool("remember", note="Staging is at postgres://app:Tr0ub4dor-x91@db.example.com/shop.")
    assert "db.example.com" in user.texts()[0] and not user.files_holding("Tr0ub4dor")


def test_a_damaged_store_is_a_tool_error(user, chat):
    user.stop_worker()
    (user.state / "memory.db").write_text("not a database " * 99)
    result = chat.tool("recall", query="refunds")
    assert result.failed and "is damaged" in result.text
