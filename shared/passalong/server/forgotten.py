"""The digests of what a member has had forgotten, by which a model is kept from saving it again."""

from typing import Any

from psycopg.types.json import Jsonb

from passalong.core.memory import Memory
from passalong.memory.saving import digests
from passalong.server.space import Space


def add(personal: Space, new: list[dict[str, Any]]) -> None:
    """Keep some digests, each once."""
    if new:
        personal.run(
            """INSERT INTO personal.forgotten SELECT %(space)s, value FROM jsonb_array_elements(%(new)s)
               ON CONFLICT DO NOTHING""",
            new=Jsonb(new),
        )


def refuse_if_barred(personal: Space, note: Memory) -> None:
    """Refuse a model's note that says forgotten words again."""
    rows = personal.run("SELECT digest FROM personal.forgotten WHERE space = %(space)s")
    digests.refuse_if_barred((row["digest"] for row in rows), note)
