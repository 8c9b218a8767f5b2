"""Set up and run the team server.

Each command imports `passalong.server` itself, because its libraries are an extra that may not be installed.
"""

from importlib.util import find_spec
from typing import Annotated

import typer

from passalong.core.errors import PassalongError
from passalong.core.wire import REQUESTS_PER_MINUTE
from passalong.team.api import server_url

app = typer.Typer(help="Set up and run the team server.", no_args_is_help=True)

DatabaseUrl = Annotated[
    str, typer.Option("--database", envvar="PASSALONG_DATABASE_URL", metavar="URL", help="A PostgreSQL URL.")
]


@app.command()
def init(
    database: DatabaseUrl,
    org: Annotated[str, typer.Option(help="The organisation's name.")],
    email: Annotated[str, typer.Option(help="Its first admin.")],
) -> None:
    """Prepare the database, create an organisation, and print its first admin's token."""
    _require_extra()
    from passalong.server import commands

    sign_in = commands.init(database, org, email)
    typer.echo(f"Created {sign_in.identity.organisation}, with {sign_in.identity.email} as its admin.")
    typer.echo("Start the server with `passalong server run`.")
    _show(sign_in.token)


@app.command()
def run(
    database: DatabaseUrl,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8750,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    rate_limit: Annotated[
        int | None, typer.Option(min=1, help="Requests a minute for each account, in this process.")
    ] = None,
    url: Annotated[str, typer.Option(envvar="PASSALONG_PUBLIC_URL", help="The address at which people reach it.")] = "",
    issuer: Annotated[
        str, typer.Option(envvar="PASSALONG_OIDC_ISSUER", help="The OpenID Connect provider for browser sign-in.")
    ] = "",
    client_id: Annotated[str, typer.Option(envvar="PASSALONG_OIDC_CLIENT_ID", help="This server's id there.")] = "",
    client_secret: Annotated[
        str, typer.Option(envvar="PASSALONG_OIDC_CLIENT_SECRET", help="Its secret, if it has one.")
    ] = "",
) -> None:
    """Upgrade the database if it needs it, then serve until stopped."""
    _require_extra()
    from passalong.server import commands

    address, provider = url and server_url(url), commands.identity_provider(issuer, client_id, client_secret)
    with commands.listen(database, host, port) as listener:
        typer.echo(f"Listening on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        commands.serve(database, listener, rate_limit or REQUESTS_PER_MINUTE, address, provider)


@app.command()
def token(
    database: DatabaseUrl,
    email: Annotated[str, typer.Option(help="The admin or member who needs it.")],
    org: Annotated[str | None, typer.Option(help="Needed if that address is in several.")] = None,
    revoke_others: Annotated[bool, typer.Option("--revoke-others", help="End their other tokens.")] = False,
) -> None:
    """Print a new token for someone whose own is lost or expired."""
    _require_extra()
    from passalong.server import commands

    sign_in = commands.token(database, email, org, revoke_others)
    typer.echo(f"Issued a token for {sign_in.identity.email} in {sign_in.identity.organisation}.")
    _show(sign_in.token)


@app.command()
def domains(
    database: DatabaseUrl,
    add: Annotated[str, typer.Option(metavar="DOMAIN", help="Let its verified addresses join uninvited.")] = "",
    remove: Annotated[str, typer.Option(metavar="DOMAIN", help="End that. Members stay.")] = "",
    org: Annotated[str | None, typer.Option(help="Needed if the server has several.")] = None,
) -> None:
    """List or change the domains whose people may join by signing in."""
    _require_extra()
    from passalong.server import commands

    lines = [
        f"Verified addresses at {name} may join {to}." for name, to in commands.domains(database, org, add, remove)
    ]
    typer.echo("\n".join(lines) or "Only invited addresses may join.")


@app.command()
def openapi() -> None:
    """Print the OpenAPI document of the REST API."""
    _require_extra()
    from passalong.server import commands

    typer.echo(commands.openapi())


def _require_extra() -> None:
    if not all(map(find_spec, ("fastapi", "psycopg", "psycopg_pool", "uvicorn"))):
        raise PassalongError(
            "The team server needs the `server` extra. Install passalong again with it: in its checkout, "
            "`pip install '.[server]'` or `uv tool install '.[server]'`."
        )


def _show(secret: str) -> None:
    typer.echo("Give this token to `passalong login URL`. It is shown only once:")
    typer.echo(secret)
