"""`passalong hook` and `mcp`: what clients call."""

from typing import Annotated

import typer

from passalong.relay import hook as relay_hook
from passalong.relay import mcp as relay_mcp
from passalong.service.handle import handle


def hook(client: Annotated[str, typer.Argument(help="The client that sends the payload.")]) -> None:
    """Answer a client's hook payload on standard input. Clients call this.

    Example: passalong hook claude < payload.json
    """
    relay_hook.run(client, handle)


def mcp(client: Annotated[str, typer.Option(help="The client to credit if its handshake is unknown.")] = "") -> None:
    """Serve the tools over standard input and output. Clients call this.

    Example: passalong mcp
    """
    relay_mcp.run(client, handle)
