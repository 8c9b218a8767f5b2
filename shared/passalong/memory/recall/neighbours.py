"""Raising an excerpt's score when the turns beside it match the query, or when its date does."""

from collections.abc import Collection, Mapping
from datetime import date

from passalong.core import clock, local_time
from passalong.memory.recall import dates
from passalong.store import history
from passalong.store.database import Store

# An answer seldom repeats the words of its question.
_NEIGHBOURS, _PASSED_ON = (-2, -1, 1, 2), 0.3
_DATE_SHARE = 0.25
_BY_DATE_ALONE = 40


def gains(store: Store, text: str, shares: Mapping[int, float], others: Collection[int]) -> dict[int, float]:
    """What to add to the `shares` of excerpts that match by words, to those beside them, and to `others`."""
    period = dates.named_in(text, date.fromisoformat(local_time.day(clock.now())))
    on_the_day = history.keys_between(store, *period.span(), _BY_DATE_ALONE) if period.days else []
    places = history.places(
        store, {*others, *on_the_day, *(key + step for key in shares for step in (0, *_NEIGHBOURS))}
    )
    gained = {key: _DATE_SHARE * period.closeness(created) for key, (_, created) in places.items()}
    for key in shares.keys() & places.keys():
        for neighbour in (key + step for step in _NEIGHBOURS):
            if neighbour in places and places[neighbour][0] == places[key][0]:
                gained[neighbour] += _PASSED_ON * shares[key]
    return {key: gain for key, gain in gained.items() if gain}
