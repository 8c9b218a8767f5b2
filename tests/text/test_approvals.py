"""Only what the user said yes to is approved."""

from passalong.core.errors import Declined
from passalong.core.turn import Turn
from passalong.memory.saving.verifying import Sources, leftovers, verify


def kept(reply, answer, note):
    """The memory's text, if the note is verified."""
    left = leftovers(Turn(reply=reply))
    try:
        outcome = verify(note, Sources(Turn(answer), left["question"], left["reply_prints"]))
    except Declined:
        return ""
    return outcome.text if outcome.evidence == "stated" else ""


def test_a_proposal_needs_a_yes():
    note = "validate request bodies with zod"
    reply = f"I suggest we {note}. Shall I set that up?"
    yes = ["k", "sure why not", "yes but keep it lenient", "looks good, go", "use zod", "👍", "да", "好的", "oui"]
    no = ["yeah no", "ok but not now", "use valibot", "fix the login first", "ok whatever you did broke it", "too slow"]
    no += ["definitely not", "why not joi", "correct the typo", "ok and what about auth?", "do it later", "对话框太小"]
    assert [answer for answer in yes + no if kept(reply, answer, note)] == yes


def test_only_the_picked_option_is_kept_however_the_options_are_laid_out():
    notes = ["Jobs wait in Redis", "Jobs wait in Postgres"]
    layouts = [
        "1. Sidekiq: {}\n2. GoodJob: {}",
        "| 1 | Sidekiq | {} |\n| 2 | GoodJob | {} |",
        "### Option 1: Sidekiq\n\n{}.\n\n### Option 2: GoodJob\n\n{}.",
        "- Sidekiq: {}\n- GoodJob: {}",
    ]
    picks = {
        notes[0]: ["sure", "the former", "#1 pls"],
        notes[1]: ["2 for now", "not 1. 2", "1 is overkill, 2", "1, no wait, 2", "yes, goodjob", "2 but cap it"],
        None: ["anything but 1", "1 or 2, hm", "explain 2", "2 tests fail", "sidekiq sucks", "2?", "2, let me think"],
    }
    for layout in layouts:
        reply = f"For mail I see two ways:\n\n{layout.format(*notes)}\n\nI'd go with 1. Which do you want?"
        for picked, answers in picks.items():
            for answer in answers:
                assert [note for note in notes if kept(reply, answer, note)] == [picked] * bool(picked), (reply, answer)


def test_each_of_several_questions_keeps_its_own_answer():
    reply = "1. Which logger?\n   a. pino\n   b. winston\n2. Which runner?\n   a. vitest\n   b. mocha"
    for answer in ("1a 2b", "a, b"):
        texts = [kept(reply, answer, note).partition("\n")[0] for note in ("pino", "winston", "vitest", "mocha")]
        assert texts == ["Which logger? … pino", "", "", "Which runner? … mocha"]


def test_a_plan_is_agreed_to_as_a_whole_but_for_its_exceptions():
    note = "Handlers return DTOs"
    reply = f"Plan:\n1. SQL goes in repositories\n2. {note}\n3. Delete the DAOs\n\nSound good?"
    yes, no = ["yep", "1-3", "yes but skip 3"], ["yes except 2", "1 and 3", "yes, not 2 though"]
    assert [answer for answer in yes + no if kept(reply, answer, note)] == yes


def test_no_line_of_a_report_is_approved():
    note = "Dates are stored as UTC"
    reports = [
        f"{note}.",
        f"Refactor finished:\n- {note}\n- moment is gone\n\nLet me know if you need more.",
        f"## Summary\n\n1. {note}\n2. Ids are text\n\nYou should restart the server.",
        f"{note}, so it should be simpler. Anything you'd like changed?",
        f"The migration ran. {note}.\n\nShould I also update the docs?",
        f"Fixed. {note}. Shall I go on?",
        f"I've updated the schema.\n\n- {note}\n- Ids are text\n\nAll green. Want me to add an index?",
    ]
    assert [
        (reply, answer) for reply in reports for answer in ("ok", "yes", "go on") if kept(reply, answer, note)
    ] == []
    assert kept("Fixed.\n\nCents are safer than floats.\n\nWant me to migrate?", "ya", "Cents are safer than floats")
