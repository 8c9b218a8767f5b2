import pytest

from passalong.text.repeated_secrets import checksums, scrubbed


@pytest.mark.parametrize("password", ["swordfish", "hunter2", "Root@123456", "Welcome2025!", "солнышко2020"])
@pytest.mark.parametrize(
    "reply",
    ["I tried {} and it worked", "It took {}.", "Used **{}** there", "run tool -p{} now", "app:{}@db", "已用{}连接"],
)
def test_a_repeated_password_goes_whole_and_the_reply_stays(password, reply):
    known = checksums(f"пароль: {password}")
    assert scrubbed(reply.format(password), known) == reply.format("[redacted]")


def test_a_part_of_a_password_is_not_hunted_on_its_own():
    reply = "Root logged in 2020 times, order 123456"
    assert scrubbed(reply, checksums("密码是Root@123456，пароль: солнышко2020")) == reply


def test_only_the_unusual_words_of_a_private_part_are_marked():
    known = checksums("<private>the door opens with K7-2291</private> Carry on")
    assert scrubbed("the door opens with K7-2291", known) == "the door opens with [redacted]"


def test_a_word_that_the_prompt_also_says_openly_is_not_marked():
    assert checksums("PGPASSWORD=postgres psql -U postgres") == []


@pytest.mark.parametrize("prompt", ["mysql -uroot -pS3cr3tPw99 orders", "7z x -psecret9 orders", "password: test"])
def test_ordinary_words_outlive_a_password_typed_beside_them_or_like_them(prompt):
    assert scrubbed("test the orders first", checksums(prompt)) == "test the orders first"


def test_marks_are_few_and_do_not_hold_the_secret():
    known = checksums("<private>" + " ".join(f"zq{n}zq" for n in range(500)) + "</private>")
    assert len(known) == 40
    assert not any("zq" in checksum for checksum in known)


def test_a_pin_is_hidden_by_its_shape_and_cannot_be_worked_back():
    assert checksums("My PIN is <private>4821</private>") == checksums("My PIN is <private>7305</private>")
    assert (
        scrubbed("I tried 4821 on port 443", checksums("<private>4821</private>")) == "I tried [redacted] on port 443"
    )
