"""PostgreSQL itself keeps personal data away from team queries."""

from contextlib import closing
from itertools import permutations

import psycopg
import pytest

from passalong.server.database import Database
from tests.support.team_server import put_excerpt, put_memory


@pytest.mark.parametrize("role, other", list(permutations(["team", "personal", "account"], 2)))
@pytest.mark.parametrize("user", ["owner", "superuser"])
def test_the_role_for_one_schema_can_touch_no_table_of_another(postgres, server, sql, user, role, other):
    url = server.database if user == "owner" else postgres.url(server.database.rpartition("/")[2])
    tables = sql("SELECT tablename FROM pg_tables WHERE schemaname = %s", [other])
    assert tables
    with closing(Database(url)) as database:
        for (table,) in tables:
            for verb in ("SELECT *", "DELETE"):
                with pytest.raises(psycopg.errors.InsufficientPrivilege), database.transaction() as tx:
                    tx.run(role, f"{verb} FROM {other}.{table}")


def test_no_foreign_key_leads_into_or_out_of_personal_data(sql):
    links = sql(
        """SELECT DISTINCT a.relnamespace::regnamespace::text, b.relnamespace::regnamespace::text
           FROM pg_constraint JOIN pg_class a ON a.oid = conrelid JOIN pg_class b ON b.oid = confrelid"""
    )
    assert [link for link in links if "personal" in link] == [("personal", "personal")]


def test_personal_rows_name_no_member_or_organisation(sql, owner):
    owner.deliver(put_memory("The numbat diary.", author="owner@example.com"), put_excerpt())
    personal = str(sql("SELECT r::text FROM personal.records r"))
    assert "numbat" in personal
    for names in sql("SELECT id::text, organisation::text, email FROM account.members"):
        assert not any(name in personal for name in names)
