import json

COLOURS = "I am red-green colourblind, so charts must be blue and orange."
# No word of this is in COLOURS.
COLOURS_ASKED = "Which palette suits the plots?"
OTHERS = (
    "Release builds are signed by scripts/build-signed.sh.",
    "Prices are integer cents until the formatter.",
    "The staging database listens on port 5433.",
)


def save(user, *lines, cwd=None):
    """Import texts, or whole lines."""
    rows = ({"text": line} if isinstance(line, str) else line for line in lines)
    user.run("import", "-", input="".join(json.dumps(row) + "\n" for row in rows), cwd=cwd)


def found(user, query, **options):
    return [item["text"] for item in user.json("recall", query, **options)["items"]]


def warm(user):
    """Finish indexing, and have the service hold the model."""
    user.run("sync")
    user.start_service()
    assert user.json("recall", "anything")["search"]["neural"] == "used"


def vectors(user, table="memories"):
    with user.store() as store:
        return store.column(f"SELECT vectors FROM {table}_vectors ORDER BY key")
