"""Japanese and Korean words, and dates in the user's own day."""

import pytest

from passalong.core import words
from passalong.store import index, migrations
from tests.embeddings.helpers import found, save

KOREAN, JAPANESE = "배포는 화요일에만 한다", "データベースマイグレーションはPrismaで管理する。"


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("배포", KOREAN),
        ("배포를 언제 하나요", KOREAN),
        ("화요일", KOREAN),
        ("pnpm", "패키지는 pnpm으로 설치합니다"),
        ("설치", "패키지는 pnpm으로 설치합니다"),
        ("키", "키는 금고에 둔다"),
        ("マイグレーション", JAPANESE),
        ("prisma", JAPANESE),
        ("サーバ", "サーバーを再起動しない"),
        ("ﾃｽﾄ", "テストを先に書く"),
        ("build_all.sh", "必ずbuild_all.shを使う"),
    ],
)
def test_a_word_is_found_whatever_is_attached_to_it(query, text):
    assert set() < set(words.key_terms(query)) <= set(words.terms(text))


def test_grammar_alone_is_no_match():
    assert not set(words.key_terms("ログを消してください")) & set(words.terms("テストを書いてください"))
    assert not set(words.key_terms("로그를 삭제합니다")) & set(words.terms("테스트를 작성합니다"))


def test_what_an_earlier_version_indexed_is_indexed_again(user):
    user.keep_service_away()
    save(user, KOREAN, JAPANESE, "Prices are integer cents.")
    with user.store() as store, store.transaction():
        index.clear(store, index.MEMORIES)
        rows = store.rows("SELECT key, project, text FROM memories")
        index.add(store, index.MEMORIES, [(key, project, words.tokens(text.lower())) for key, project, text in rows])
        store.run("DROP TABLE outdated_terms")
        for statement in next(one for one in migrations.MIGRATIONS if "outdated_terms" in one).split(";\n"):
            store.run(statement)
        assert store.value("SELECT count(*) FROM outdated_terms") == 2
    user.run("sync")
    assert found(user, "배포") == [KOREAN]
    assert found(user, "マイグレーション") == [JAPANESE]


def test_each_requester_of_one_service_sees_its_own_day(user):
    save(user, {"text": KOREAN, "created": "2026-03-04T03:30:00Z"})
    user.environment["TZ"] = "Asia/Tokyo"
    user.start_service()
    for zone, day in (("America/Los_Angeles", "2026-03-03"), ("UTC+8", "2026-03-03"), ("JST-9", "2026-03-04")):
        user.environment["TZ"] = zone
        assert day in user.chat().ask("hello").context
    user.environment["TZ"] = "America/Los_Angeles"
    assert "2026-03-03" in user.run("list").stdout
    assert "2026-03-03" in user.chat().tool("recall", query="배포").text
    assert user.memories()[0]["created"] == "2026-03-04T03:30:00.000Z"
