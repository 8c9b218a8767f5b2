"""`passalong hook` and `mcp`: what clients call."""

from typing import Annotated

import typer

from passalong.core.home import Home


def hook(client: Annotated[str, typer.Argument(help="The client that sends the payload.")]) -> None:
    """Answer a client's hook payload on standard input. Clients call this.

    Example: passalong hook claude < payload.json
    """
    from passalong.service.hooks.main import run

    run([client])


def mcp(client: Annotated[str, typer.Option(help="The client to credit if its handshake is unknown.")] = "") -> None:
    """Serve the tools over standard input and output. Clients call this.

    Example: passalong mcp
    """
    from passalong.service.mcp import serve

    serve(Home.find(), client)
