"""The tools at `/mcp`."""

import re

import anyio
import httpx2
import pytest
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client

from passalong.core.tools import TOOLS
from passalong.server.search import POSTINGS
from tests.support.team_server import MCP_HEADERS, Person, TeamServer, put_memory, rpc

SHOP = {"Passalong-Project": "example.com/acme/shop", "Passalong-Client": "codex"}
SERVED = ("session_context", "recall", "remember", "promote", "forget")


def stored_memories(person):
    return person.ask("GET", "/v1/memories")["items"]


def id_in(text):
    return re.search(r"id (\w{8})", text)[1]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_sdks_client_gets_the_local_definitions_and_is_credited(server, owner, mode):
    async def chat():
        headers = {"Authorization": f"Bearer {owner.token}", "User-Agent": "claude-code/9.9 (cli)"}
        async with httpx2.AsyncClient(headers=headers, trust_env=False) as http:
            named = types.Implementation(name="claude-code", version="9.9")
            async with Client(
                streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode, client_info=named
            ) as client:
                await client.call_tool("remember", {"note": "Invoices are numbered per tenant."})
                return (await client.list_tools()).tools, client.instructions

    tools, instructions = anyio.run(chat)
    local = [(tool.name, tool.description, tool.schema) for tool in TOOLS if tool.name in SERVED]
    assert [(tool.name, tool.description, tool.input_schema) for tool in tools] == local
    assert "`recall`" in instructions and "set_privacy" not in instructions
    (memory,) = stored_memories(owner)
    assert (memory["agent"], memory["agent_version"], memory["project"]) == ("claude", "9.9", "everywhere")


def test_a_stranger_is_pointed_to_the_metadata_and_another_site_is_refused(server, nobody, owner):
    reply = nobody.post("/mcp", json=rpc("tools/list"), headers=MCP_HEADERS)
    metadata = nobody.get(re.fullmatch('Bearer resource_metadata="(.+)"', reply.headers["WWW-Authenticate"])[1]).json()
    assert (metadata["resource"], metadata["authorization_servers"]) == (f"{server.url}/mcp", [server.url])
    reply = owner.post("/mcp", json=rpc("tools/list"), headers=MCP_HEADERS | {"Origin": "https://example.com"})
    assert reply.status_code == 403


def test_the_address_and_the_limits_are_the_servers(server, owner):
    options = ("--url", "https://memory.example.com/", "--rate-limit", "2")
    with TeamServer(server.database, *options) as copy, Person(copy.url, owner.token) as person:
        metadata = person.ask("GET", "/.well-known/oauth-protected-resource/mcp")
        assert metadata["resource"] == "https://memory.example.com/mcp"
        bodies = (rpc("tools/list"), rpc("tools/list", padding="x" * 5_000_000), rpc("tools/list"))
        replies = [person.post("/mcp", json=body, headers=MCP_HEADERS) for body in bodies]
    assert [reply.status_code for reply in replies] == [200, 413, 429]
    assert "Mcp-Session-Id" not in replies[0].headers


def test_a_note_is_filtered_noted_and_personal_until_it_is_promoted(owner, teammate, stored):
    note = "The staging password is hunter2-quokka. <private>Ann is leaving.</private> Deploys need the VPN."
    said = owner.tool("remember", SHOP, note=note, kind="shared", about="postgres://app:wombat77@db", agent="ann")
    assert "noted" in said and "`promote`" in said
    assert not re.search("hunter2|leaving|wombat77", stored())
    (memory,) = stored_memories(owner)
    facts = [memory[name] for name in ("evidence", "via", "agent", "kind", "project")]
    assert facts == ["noted", "agent", "codex", "personal", "example.com/acme/shop"]
    assert "Already remembered" in owner.tool("remember", SHOP, note=note)
    assert "VPN" not in teammate.tool("recall", query="deploying")

    owner.tool("promote", id=id_in(said))
    assert "VPN" in teammate.tool("recall", query="deploying") and "VPN" in teammate.tool("session_context", SHOP)
    assert "author" in teammate.tool("forget", id=id_in(said), failing=True)
    owner.tool("forget", id=id_in(said))
    assert "vpn" not in teammate.tool("recall", query="deploying").lower()


def test_erasing_leaves_no_word_in_the_index(admin, owner, stored):
    def indexed():
        return set(re.findall(r"\.postings .*,(axolotl|okapi|tapir|narwhal),", stored()))

    edited, shared = put_memory("Feed the axolotl."), put_memory("Feed the okapi.")
    owner.deliver(edited, shared, put_memory("Feed the tapir."), {"op": "promote", "id": shared["memory"]["id"]})
    owner.deliver(put_memory("Feed the narwhal.", id=edited["memory"]["id"]))
    assert indexed() == {"okapi", "tapir", "narwhal"}
    owner.tool("forget", id=shared["memory"]["id"])
    admin.ask("DELETE", "/v1/members/owner@example.com")
    assert indexed() == set()


def test_a_note_replaces_a_note_but_not_the_users_word(owner):
    rule = put_memory("We use npm.")
    owner.deliver(rule, put_memory("We use npm!", repeats=rule["memory"]["id"]))
    first = owner.tool("remember", SHOP, note="We use yarn.", replaces=rule["memory"]["id"])
    assert "stays current" in first
    second = owner.tool("remember", SHOP, note="We use pnpm.", replaces=id_in(first))
    assert re.findall(r'"We use (\w+)', owner.tool("session_context", SHOP)) == ["npm", "pnpm"]
    assert "yarn" not in owner.tool("recall", query="yarn")

    assert "current again" in owner.tool("forget", id=id_in(second))
    owner.tool("forget", id=rule["memory"]["id"])
    assert re.findall(r'"We use (\w+)', owner.tool("recall", query="use")) == ["yarn"]


def test_recall_ranks_by_rare_words_and_reaches_old_memories_of_this_project(owner, teammate):
    old = [
        put_memory("Releases are signed by scripts/sign.sh.", kind="shared", created="2026-01-01T00:00:00Z"),
        put_memory("Deploys wait for the review.", kind="shared"),
        put_memory("Сборки подписываются ключом из хранилища.", kind="shared", project="example.com/acme/till"),
    ]
    crowd = (put_memory(f"Deploys of release {n} wait.", kind="shared", project="a.com/b/c") for n in range(POSTINGS))
    teammate.deliver(*old)
    teammate.deliver(*crowd)

    def first(query, **more):
        return re.search('- "(.*?)"', owner.tool("recall", SHOP, query=query, **more))[1]

    assert first("who signs a release?") == "Releases are signed by scripts/sign.sh."
    assert first("deploy") == first("") == "Deploys wait for the review."
    assert first("чем подписывается сборка") == first("", project="till") == old[2]["memory"]["text"]
    assert "No saved memory" in owner.tool("recall", query="signed", project="acme/till")


@pytest.mark.parametrize(
    "tool, arguments, cause",
    [
        ("remember", {}, "needs `note`"),
        ("remember", {"note": "x " * 1_500}, "at most 2,000"),
        ("remember", {"note": "<private>All of it."}, "never closed"),
        ("remember", {"note": "A rule.", "kind": "public"}, "personal or shared"),
        ("remember", {"note": "A rule.", "project": "nowhere"}, "No known project"),
        ("recall", {"project": "a\0b"}, "one line"),
        ("forget", {"id": "%\0%%"}, "No memory"),
        ("read_source", {"id": "abcd"}, "no such tool"),
    ],
)
def test_bad_arguments_are_explained_and_save_nothing(admin, tool, arguments, cause):
    assert cause in admin.tool(tool, failing=True, **arguments)
    assert stored_memories(admin) == []


def test_a_read_only_token_is_offered_only_the_tools_that_read(owner):
    with owner.second_machine(read_only=True) as reader:
        assert [tool["name"] for tool in reader.rpc("tools/list")["tools"]] == ["session_context", "recall"]
        assert "read-only" in reader.tool("remember", note="A rule.", failing=True)
        assert "No saved memory" in reader.tool("recall", query="a\0rule")


def test_a_rule_for_one_branch_or_folder_says_so(owner):
    owner.deliver(put_memory(branch="v1", branch_only=True), put_memory(folder="apps/web", folder_only=True))
    text = owner.tool("session_context", SHOP)
    assert "only on the branch v1" in text and "only in apps/web" in text


def test_a_model_cannot_save_again_what_the_user_had_forgotten(owner, teammate, stored):
    texts = [f"The {name} ledger is closed every Friday at noon." for name in ("okapi", "tapir", "numbat", "quoll")]
    by_tool, by_rest, by_machine, edited = (put_memory(text, kind="shared")["memory"] for text in texts)
    hidden = put_memory("The private chat said this.")
    owner.deliver(*(put_memory(**memory) for memory in (by_tool, by_rest, by_machine, edited)), hidden)
    assert "does not quote" in owner.tool("forget", id=by_tool["id"], words="Something else.", failing=True)
    owner.tool("forget", id=by_tool["id"], words=texts[0])
    owner.ask("DELETE", f"/v1/memories/{by_rest['id']}")
    owner.deliver(
        {"op": "forget", "id": by_machine["id"], "words": True},
        put_memory(**edited | {"text": "The ledger is closed."}),
        {"op": "forget", "id": hidden["memory"]["id"]},
    )

    for note in (*texts, texts[0].upper().rstrip("."), f"As I recall: {texts[0]} Keep to that."):
        assert "had this forgotten" in owner.tool("remember", SHOP, note=note, failing=True)
    assert "had this forgotten" in owner.tool("remember", note=texts[0], project="everywhere", failing=True)
    assert not re.search("okapi|tapir|numbat|quoll|friday", stored().lower())
    assert stored().count("personal.forgotten") == len(texts)

    assert "Remembered" in owner.tool("remember", SHOP, note=hidden["memory"]["text"])
    assert "Remembered" in owner.tool("remember", note=texts[0], project="example.com/acme/till")
    assert "Remembered" in teammate.tool("remember", SHOP, note=texts[0])
    assert owner.deliver(put_memory(texts[0])) == ["delivered"], "The user may say it again."


def test_no_digest_is_kept_of_a_secret_that_a_later_scan_redacts(owner, stored):
    put = put_memory("The gate opens with quokka.")
    owner.deliver(put, put_memory(**put["memory"] | {"text": "The gate opens with [redacted]."}))
    assert "[redacted]" in stored() and "personal.forgotten" not in stored()


def test_a_replaced_memory_is_not_shared_and_a_bound_one_does_not_stand_for_the_project(owner):
    bound = put_memory("Use tabs.", id="b" * 16, folder="apps/web", folder_only=True)
    owner.deliver(put_memory("Use spaces.", id="a" * 16, replaced_by="b" * 16), bound)
    assert "Nothing was shared" in owner.tool("promote", id="ID aaaaaaaa", failing=True)
    assert "Remembered for shop" in owner.tool("remember", note="Use tabs.", project="shop")
