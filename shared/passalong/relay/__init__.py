"""What a client starts: small programs that carry its bytes to the service, and the answer back.

A user waits for a relay at every prompt, so this package imports nothing else of ours and, on its quick path, only
modules that are built into Python.
"""

TYPE_CHECKING = False  # Importing `typing` would take longer than a whole hook.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Message = dict[str, Any]
    Handler = Callable[[Message], Message]
else:
    Message = Handler = object
