import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.kit.changes import edit
from passalong.clients.kit.config import block, jsonc, toml
from passalong.clients.kit.config.file import Broken
from passalong.core.errors import ConfigUnreadable

TABLES = [
    "# about a\n[a]\nx = 1  # why\n\n",
    '[plugins."theirs@market"]\nenabled   = false\n',
    "\n# servers\n[[b]]\nlist = [\n  1, # one\n]\n",
    "[plugins.other.tools]\ninline = { y = 'é' }\n",
]
THEIR_TABLES = st.lists(st.sampled_from(TABLES), unique=True)
OURS = ["plugins", "ours@local"]


def apply(changes):
    for change in changes:
        change.apply()


@given(THEIR_TABLES, st.integers(0, 4))
def test_our_toml_table_goes_and_the_comments_after_it_stay(tables, place):
    before, after = 'model = "m"\n' + "".join(tables[:place]), "".join(tables[place:])
    ours = '\n[plugins."ours@local"]\nenabled = true\n\n[plugins."ours@local".servers.memory]\nmode = "x"\n'
    assert toml.remove_key(before + ours + after, OURS) == before + after


@pytest.mark.parametrize(
    "text",
    [
        'plugins = { "ours@local" = { enabled = true }, x = 1 }\n',
        '[plugins]\n"ours@local".enabled = true\nx = 1\n',
        '[plugins]\nx = 1\n[a]\n[plugins."ours@local"] # ours\nenabled = true',
    ],
)
def test_our_toml_table_is_removed_however_it_is_spelled(text):
    assert toml.load(toml.remove_key(text, OURS))["plugins"] == {"x": 1}


def test_broken_toml_is_refused_by_line():
    with pytest.raises(Broken, match="line 2"):
        toml.remove_key("a = 1\nb = = 2\n", OURS)


@given(st.text("a#\n\r é", max_size=20))
def test_a_block_is_added_replaced_and_removed_without_a_trace(text):
    edited = block.put(block.put(text, "old"), "new")
    assert edited == block.put(text, "new")
    assert edited.startswith(text)
    assert block.remove(edited) == text


def test_text_written_after_our_block_stays_on_its_own_line():
    assert block.remove(block.put("mine", "rule") + "later\n") == "mine\nlater\n"


def test_a_block_that_lost_its_end_is_refused():
    with pytest.raises(Broken, match="line 2"):
        block.remove(f"mine\n{block.MARKDOWN[0]}\nmine too\n")


@pytest.mark.parametrize("text", ["", "[]", "# mine\n[] # none\n", "---\n- id: a\n  x: !!js 1\n", "  - id: a"])
def test_yaml_rows_join_their_list(text):
    edited = block.put_rows(text, "- id: ours\n")
    rows = [line for line in edited.splitlines() if line and not line.startswith(("#", "---"))]
    assert rows[-1] == rows[0][: rows[0].index("-")] + "- id: ours"
    assert not any(row.startswith("[") for row in rows)
    assert block.put_rows(edited, "- id: ours\n") == edited
    assert block.remove_rows(edited) == text


def test_yaml_is_never_left_as_comments_alone():
    assert block.remove_rows(block.put_rows("", "- id: ours") + "# mine\n") == "# mine\n[]\n"


@pytest.mark.parametrize("text", ['[{"id": "a"}]', "key: value"])
def test_yaml_that_rows_cannot_follow_is_refused(text):
    with pytest.raises(Broken, match="line 1"):
        block.put_rows(text, "- id: ours")


def test_a_file_keeps_its_link_mode_mark_and_line_endings(tmp_path):
    original = b'\xef\xbb\xbf{\r\n    // mine\r\n    "a": "\xc3\xa9",\r\n}\r\n'
    target, link = tmp_path / "dotfiles.json", tmp_path / "settings.json"
    target.write_bytes(original)
    target.chmod(0o664)
    link.symlink_to(target.name)

    apply(edit(link, lambda text: jsonc.set_key(text, ["b"], 1)))
    assert target.read_bytes() == original.replace(b",\r\n}", b',\r\n    "b": 1,\r\n}')
    apply(edit(link, lambda text: jsonc.remove_key(text, ["b"])))

    assert target.read_bytes() == original
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o664
    assert set(tmp_path.iterdir()) == {target, link}


def test_a_file_that_we_made_is_deleted_again(tmp_path):
    path = tmp_path / "new" / "rules.md"
    apply(edit(path, lambda text: block.put(text, "rule")))
    assert "rule" in path.read_text()
    apply(edit(path, block.remove))
    assert not path.exists()


def test_what_the_client_writes_between_plan_and_change_is_kept(tmp_path):
    path = tmp_path / "settings.json"
    plan = edit(path, lambda text: jsonc.set_key(text, ["ours"], 1))
    path.write_text('{"theirs": 2}')
    apply(plan)
    assert jsonc.load(path.read_text()) == {"theirs": 2, "ours": 1}


@pytest.mark.parametrize(
    ("content", "mode", "message"),
    [
        (b"{\n oops}", 0o600, "line 2"),
        ("{}".encode("utf-16"), 0o600, "not UTF-8"),
        (b"{}", 0o400, "read-only"),
    ],
)
def test_an_unusable_file_is_refused_by_name(tmp_path, content, mode, message):
    path = tmp_path / "settings.json"
    path.write_bytes(content)
    path.chmod(mode)
    with pytest.raises(ConfigUnreadable, match=rf"settings\.json.*{message}"):
        edit(path, lambda text: jsonc.set_key(text, ["ours"], 1))
