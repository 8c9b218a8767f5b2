"""Words that many tests share."""

NORTH = "the educational North project uses signed builds; its instructions are in scripts/build-signed.sh."
DICTATE_NORTH = f"Remember this verified decision: {NORTH}"
ASK_NORTH = "Build the signed application as we did for the educational North project."

IN_PASSING = "nah, sqlite is enough for this service, now fix the import"
CONVENTION = "All timestamps in this codebase are stored in UTC, we never keep local time in the database."
GOTCHA = "The Quillbank sandbox silently drops webhooks that are larger than 64 KB, it is not in their docs."

FIX_PROMPT = "the image tests fail on CI"
FIX_STEPS = [
    ("pytest tests/test_thumbs.py", 1, "OSError: decoder webp not available\n2 failed"),
    "Dockerfile",
    ("pytest tests/test_thumbs.py", 0, "2 passed"),
]
FIX_REPLY = (
    "Pillow silently builds without WebP support unless libwebp-dev is installed before pip runs, so the "
    "Dockerfile has to install libwebp-dev first. The tests pass now."
)
