"""The terms by which a search finds a stored memory."""

from collections.abc import Mapping
from typing import Any

from passalong.core.words import key_terms


def indexed_terms(body: Mapping[str, Any]) -> list[str]:
    """Those of its text and its description. A memory that was replaced has none."""
    return [] if body.get("replaced_by") else key_terms(f"{body['text']}\n{body.get('about', '')}")
