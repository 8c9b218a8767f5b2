"""Regular expressions that are compiled on first use: compiling them all would double a hook's time."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:

    def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]: ...

else:

    class lazy:
        """Stands in for `re.compile(pattern, flags)`."""

        def __init__(self, pattern, flags=0):
            self._source = (pattern, flags)

        def __getattr__(self, name):
            value = self.__dict__[name] = getattr(re.compile(*self._source), name)
            return value
