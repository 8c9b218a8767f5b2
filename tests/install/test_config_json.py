import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.clients.kit.config import jsonc
from passalong.clients.kit.config.file import Broken

KEYS = st.sampled_from(["a", "hooks", "//", "é", 'q"', "/*", ","])
SCALARS = st.none() | st.booleans() | st.integers() | KEYS | st.text(max_size=5)
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3))
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=4)
GAPS = [
    "",
    "",
    " ",
    "\n",
    "\n\t",
    "\r\n  ",
    "\n\n    ",
    ' // note, "x": }\n',
    "/* ] note */",
    " // note  \r\n",
]


@st.composite
def written(draw, value):
    """A value as a person might type it."""

    def gap():
        return draw(st.sampled_from(GAPS))

    def write(value):
        if isinstance(value, dict):
            ends, parts = "{}", [f"{json.dumps(k)}{gap()}:{gap()}{write(v)}" for k, v in value.items()]
        elif isinstance(value, list):
            ends, parts = "[]", [write(v) for v in value]
        else:
            return json.dumps(value, ensure_ascii=False)
        if not parts:
            return ends[0] + draw(st.sampled_from(["", " ", "/* note */", "\n// note\n"])) + ends[1]
        tail = gap() + "," if draw(st.booleans()) else ""
        return ends[0] + gap() + f"{gap()},{gap()}".join(parts) + tail + gap() + ends[1]

    return gap() + write(value) + gap()


def is_ours(entry):
    return isinstance(entry, dict) and "passalong" in entry


@given(st.data(), OBJECTS, OBJECTS, VALUES, st.sampled_from([["ours"], ["in", "ours"], ["new", "x", "ours"]]))
def test_a_key_is_added_beside_theirs_and_removed_without_a_trace(data, outer, inner, value, keys):
    theirs = {**outer, "in": inner}
    text = data.draw(written(theirs))
    expected = parent = copy.deepcopy(theirs)
    for key in keys[:-1]:
        parent = parent.setdefault(key, {})
    parent["ours"] = value

    edited = jsonc.set_key(text, keys, value)

    assert jsonc.load(edited) == expected
    assert edited.count("note") == text.count("note")
    assert jsonc.set_key(edited, keys, value) == edited
    assert jsonc.remove_key(edited, keys) == text


@given(st.data(), OBJECTS, st.none() | st.lists(VALUES, max_size=3))
def test_our_entries_are_added_replaced_and_removed_without_a_trace(data, outer, entries):
    text = data.draw(written(outer if entries is None else {**outer, "stop": entries}))
    old, new = [{"passalong": 1}, {"passalong": 2}], [{"passalong": 3}]

    edited = jsonc.set_entries(jsonc.set_entries(text, ["stop"], old, is_ours), ["stop"], new, is_ours)

    assert jsonc.load(edited) == {**outer, "stop": (entries or []) + new}
    assert jsonc.set_entries(edited, ["stop"], new, is_ours) == edited
    assert jsonc.set_entries(edited, ["stop"], [], is_ours) == text


@given(st.data(), st.dictionaries(KEYS, SCALARS, min_size=1))
def test_any_key_can_be_removed_wherever_the_user_moved_it(data, theirs):
    text, key = data.draw(written(theirs)), data.draw(st.sampled_from(list(theirs)))
    assert jsonc.load(jsonc.remove_key(text, [key])) == {k: v for k, v in theirs.items() if k != key}


@given(OBJECTS, VALUES, st.sampled_from([None, 2, "\t"]))
def test_strict_json_stays_strict(theirs, value, indent):
    edited = jsonc.set_key(json.dumps(theirs, indent=indent), ["in", "ours"], value)
    assert json.loads(edited) == {**theirs, "in": {"ours": value}}


@given(st.text('{}[]",:/*\n 1a\\', max_size=25))
def test_any_text_is_edited_or_refused(text):
    try:
        edited = jsonc.set_key(text, ["ours"], 1)
    except Broken as error:
        assert str(error).startswith("line ")
    else:
        assert jsonc.load(edited)["ours"] == 1


def test_our_entry_follows_their_indentation_and_leaves_their_comment_on_its_line():
    edited = jsonc.set_key('{\n\t"a": 1 // why\n}\n', ["servers", "ours"], True)
    assert edited == '{\n\t"a": 1, // why\n\t"servers": {\n\t\t"ours": true\n\t}\n}\n'


def test_a_file_that_we_made_ends_empty():
    assert jsonc.remove_key(jsonc.set_key("", ["a", "b"], 1), ["a", "b"]) == ""


def test_a_key_written_twice_is_removed_twice():
    assert jsonc.load(jsonc.remove_key('{"ours": 1, "a": 2, "ours": 3}', ["ours"])) == {"a": 2}


def test_a_rewrite_by_the_client_is_replayed_in_the_users_layout():
    text = '{\n\t"list": [1, 2],\n\t"old": 1\n}'
    followed = jsonc.follow(text, json.dumps({"on": {"ours": True}, "list": [1, 2]}))
    assert followed == '{\n\t"list": [1, 2],\n\t"on": {\n\t\t"ours": true\n\t}\n}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": 1\n"b": 2}', "line 3: expected a comma"),
        ('{\n"a": [1,', "line 2: expected a JSON value"),
        ("{}\n/* open", "line 2: text follows"),
        ("[]", "line 1: expected a JSON object"),
        ('{\n"hooks": []}', "line 2: hooks should be an object"),
        ('{"hooks": {"stop": 1}}', "hooks.stop should be an array"),
        ('{"a":' * 5000, "nested more than"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_refused_by_line(text, message):
    with pytest.raises(Broken, match=message):
        jsonc.set_entries(text, ["hooks", "stop"], [{"passalong": 1}], is_ours)
