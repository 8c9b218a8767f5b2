import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passalong.core.errors import BadInput
from passalong.memory.transfer.formats import json_lines, markdown
from tests.support.stories import FIX_PROMPT, FIX_REPLY, FIX_STEPS
from tests.support.user import User

DATES = (
    *("2026-01-31", "2026/1/31", "31.01.2026", "01/31/2026", "2026-01-31 03:00+03:00", "1769817600", "20260131"),
    *("January 31, 2026", "31 jan 2026", "Sat, 31 Jan 2026 00:00:00 GMT", "1/31/2026 12:00:00 AM"),
    *("Sat Jan 31 2026 03:00:00 GMT+0300", "2026-01-31 00:00 utc"),
)
CLEAN = '{"text": "Сборка подписана.", "created": "2026-01-31T00:00:00.000Z", "kind": "personal"}\n{"text": "b"}\n'
NOTES = """# CLAUDE.md

<!-- generated -->
## Never
- push to main
- log card numbers,
  even masked ones

## Build
Run these first:
1. `make deps`

The staging password is Tr0ub4dor-x91. Use:

```sh
# not a heading
make ship
```
"""


def fields(reader, content):
    return [given for _, given in reader.read(content)]


def test_export_then_import_keeps_every_field(user, tmp_path):
    (user.project() / "Dockerfile").write_text("FROM python\n")
    user.chat().turn(FIX_PROMPT, FIX_REPLY, FIX_STEPS, saves=FIX_REPLY)
    for words in ("I prefer tabs over spaces.", "I prefer tabs over spaces.", "I prefer spaces over tabs."):
        user.chat("codex").turn(f"Remember this: {words}")
    user.run("pin", user.remember("Ответы\u2028по-русски 🙂\nи кратко", "--project", "everywhere")["id"])
    backup = user.run("export").stdout
    assert len(backup.splitlines()) == 5
    with User(tmp_path / "other") as other:
        for expected in ("Imported 5.", "Imported 0."):
            assert expected in other.run("import", "-", input=backup, cwd=other.home).stdout
        assert other.run("export").stdout == backup
    assert "## example.com/acme/shop\n\n- I prefer spaces over tabs. (codex" in user.run("export", "--markdown").stdout


@pytest.mark.parametrize(
    "line, cause",
    [
        ("{oops", "not a JSON object"),
        ('{"note": "x"}', "`text`"),
        ('{"text": "x", "created": "03/04/2026"}', "could be swapped"),
        ('{"text": "x", "evidence": "sure"}', "`evidence`"),
        (json.dumps({"text": "word " * 500}), "at most 2,000"),
        ("[" * 100_000, "not a JSON object"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_and_nothing_is_imported(user, line, cause):
    error = user.run("import", "-", input=f'{{"text": "Fine."}}\n\n{line}\n', status=1).stderr
    assert "line 3" in error and cause in error
    assert user.run("export").stdout == ""


def test_every_field_of_a_line_passes_the_secret_filter(user):
    line = {"text": "Log in as admin with Tr0ub4dor-x91 first.", "proof": "mysql -uroot -pS3cr3tPw77 shop"}
    user.run("import", "-", input=json.dumps(line | {"project": "https://jo:Hunt3r22x@example.com/acme/shop"}))
    assert user.json("list")["items"][0]["via"] == "imported"
    assert not any(map(user.files_holding, ("Tr0ub4dor", "S3cr3tPw77", "Hunt3r22x")))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        f"# backup\n\n{CLEAN}\n// end".encode(),
        CLEAN.replace('"text"', '"Text"').replace("personal", "Personal").replace("}\n", "},\n").encode(),
        *(CLEAN.replace("2026-01-31T00:00:00.000Z", date).encode() for date in DATES),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    assert fields(json_lines, content) == fields(json_lines, CLEAN.encode())


@pytest.mark.parametrize("date", ["2026-03-04", "2026/3/4", "20260304", "4 March 2026", "Mar 4, 2026"])
def test_a_day_that_could_be_a_month_is_read_when_the_spelling_settles_it(date):
    (given,) = fields(json_lines, f'{{"text": "a", "created": "{date}"}}'.encode())
    assert given["created"] == "2026-03-04T00:00:00.000Z"


@pytest.mark.parametrize("date", ["03/04/2026", "12/11/10", "March 4", "2026", "10:30", "2026-01-31 9:00 CST", "soon"])
def test_a_date_that_would_need_a_guess_is_refused(date):
    with pytest.raises(BadInput, match="line 1: `created`"):
        fields(json_lines, f'{{"text": "a", "created": "{date}"}}'.encode())


def test_a_legacy_code_page_is_refused_by_line():
    with pytest.raises(BadInput, match="line 1: it is not UTF-8"):
        fields(json_lines, CLEAN.encode("cp1251"))


def test_markdown_is_previewed_and_imported_only_on_a_yes(user):
    (user.home / "CLAUDE.md").write_bytes(NOTES.replace("\n", "\r\n").encode("utf-8-sig"))
    preview = user.run("import", user.home / "CLAUDE.md", status=1)
    assert "- Never: push to main" in preview.stdout and "--yes" in preview.stderr
    assert user.texts() == []
    user.run("import", user.home / "CLAUDE.md", "--yes")
    assert sorted(user.texts()) == [
        "Build: Run these first: `make deps`",
        "Build: The staging password is [redacted]. Use:\n```sh\n# not a heading\nmake ship\n```",
        "Never: log card numbers,\n  even masked ones",
        "Never: push to main",
    ]


def test_a_bullet_keeps_the_never_above_it_however_that_is_written():
    def texts(content):
        return [given["text"] for given in fields(markdown, content.encode())]

    for lead in ("**Never:**\n", "**Never**:\n\n", "__Never__\n", "Never\n-----\n", "Never\n=====\n\n"):
        assert texts(f"{lead}- push to main") == ["Never: push to main"], lead
    nested = "# Shop\n## Do not\n### Git\n- rebase\n### SQL\n- drop tables\n## Style\n### Go\n- run gofmt"
    assert texts(nested) == ["Do not: Git: rebase", "Do not: SQL: drop tables", "Go: run gofmt"]


@given(st.binary() | st.text('#-`\n {}":text<!>1.').map(str.encode), st.sampled_from([json_lines, markdown]))
def test_any_file_gives_statements_or_a_clear_error(content, reader):
    try:
        assert all(isinstance(given["text"], str) for given in fields(reader, content))
    except BadInput as error:
        assert "line" in str(error)
