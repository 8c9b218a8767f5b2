"""`passalong login`, `logout`, `whoami`, `invite`, `members` and `tokens`."""

import os
import sys
from typing import Annotated, TypeVar
from urllib.parse import quote

import typer
from pydantic import BaseModel, ValidationError

from passalong.cli.output import AsJson, confirm, fields, print_json, say, table, warn
from passalong.clients.registry import NAMES, client_named
from passalong.core import local_time, sign_in, wire
from passalong.core.errors import BadInput, Declined, PassalongError
from passalong.core.home import Home
from passalong.memory.chats.caller import Store
from passalong.memory.saving import forgetting
from passalong.memory.transfer import sign_ins
from passalong.service import background, control
from passalong.team import browser, report, signing, vault
from passalong.team.api import server_url
from passalong.team.connection import Connection
from passalong.team.delivery import deliver
from passalong.team.exchange import exchange

Body = TypeVar("Body", bound=BaseModel)
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do it without asking.")]

_OVERRIDDEN = f"{sign_in.URL_VARIABLE} or {sign_in.TOKEN_VARIABLE} is set, and overrides this wherever it is."
_LONGEST_INPUT = 10_000


def login(
    url: Annotated[str, typer.Argument(help="The team server, such as https://memory.example.com.")],
    token_stdin: Annotated[bool, typer.Option("--token-stdin", help="Read the code or token from a pipe.")] = False,
    code: Annotated[bool, typer.Option("--code", help="Ask for a code or token, and open no browser.")] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Show a code to enter on another device, as over SSH.")
    ] = False,
    upload: Annotated[
        bool | None, typer.Option("--upload/--no-upload", help="Upload what is already stored, or not, unasked.")
    ] = None,
) -> None:
    """Sign in to a team server: in the browser if it has an identity provider, or with an invitation code or a token.

    Example: passalong login https://memory.example.com
    """
    home, url = Home.find(), server_url(url)
    with Store(home) as store:  # Opened first: a code must not be spent if it cannot be.
        former = sign_in.saved(home)
        if token_stdin or code or not browser.is_offered(url):
            secret = _secret(token_stdin)
        else:
            on_device = no_browser or not browser.is_at_hand()
            secret = browser.sign_in(url, on_device, signing.former_token(home, url), tell=warn)
        credentials, identity = signing.redeem(url, secret)
        in_keyring = vault.keep(home, credentials)
        place = "the system keyring" if in_keyring else f"{home.file(sign_in.FILE)}, since no keyring would take it"
        say(f"Signed in to {identity.organisation} as {identity.email} ({identity.role}). The token is in {place}.")
        if former and former.account != credentials.account:
            store.use_account(former.account)
            sign_ins.drop_shared(store)
            say("The previous account's memories stay out of sight until you sign in to it again.")
        store.use_account(credentials.account)
        if store.account in forgetting.accounts_awaiting_erasure(store):
            _deliver_erasures(store, Connection(home, credentials))
        _offer_upload(store, upload, ask=not store.team)
        try:
            exchange(store, Connection(home, credentials))
        except PassalongError as error:
            warn(f"The team's memory has not arrived yet. {error}")
    background.wake(home)
    warn(*_override_remark(home))


def logout(
    keep: Annotated[bool, typer.Option("--keep", help="Go on using your own memories on this machine.")] = False,
) -> None:
    """Sign this machine out, and erase its copy of the team's memory.

    Example: passalong logout --keep
    """
    home = Home.find()
    credentials = sign_in.saved(home)
    if credentials is None:
        return say("This machine is not signed in.", *_override_remark(home))
    with Store(home) as store:
        store.use_account(credentials.account)
        try:
            connection = Connection(home, credentials)
            deliver(store, connection)
            with connection.acting(store):
                revoked = signing.revoke_unless_last(connection)
            token = "Its token is revoked."
            if not revoked:
                token = "Its token was your last, so it was not revoked. Without it, ask the server's operator for one."
        except PassalongError as error:
            token = f"Its token was not revoked. {error}"
        else:
            question = "This is your last token. Without a copy, only the server's operator can let you back in. Go on?"
            if not revoked and confirm(question, False) is False:
                raise Declined("You are still signed in. `passalong tokens --new LABEL` makes a token to keep.")
        vault.discard(home)
        control.stop(home)  # It holds the token.
        sign_ins.drop_shared(store)
        if keep:
            sign_ins.make_local(store, server_keeps=True)
        waiting = report.outbox(store).queued
    say(f"Signed this machine out. {token}")
    say("Your own memories stay in use here." if keep else "The account's memories return when you sign in again.")
    say(*([f"{waiting:,} changes are not delivered, and wait for this account."] if waiting else []))
    return warn(*_override_remark(home))


def whoami(json: AsJson = False) -> None:
    """Check the sign-in against the server, and show whose it is.

    Example: passalong whoami
    """
    connection = _connection()
    identity = connection.identity()
    source = "environment" if connection.from_environment else "file" if connection.credentials.token else "keyring"
    facts = {"server": connection.api.url, **identity.model_dump(), "token_from": source}
    return print_json(facts) if json else fields({name.replace("_", " "): value for name, value in facts.items()})


def invite(
    email: Annotated[str, typer.Argument(help="The new member's address. No mail is sent.")],
    role: Annotated[str, typer.Option(help="member or admin.")] = "member",
) -> None:
    """Print a single-use code with which someone joins your organisation. For admins.

    Example: passalong invite dana@example.com
    """
    wanted = _checked(wire.NewInvitation, email=email.strip(), role=role.strip().lower())
    api = _connection().api
    made = api.ask("POST", "/v1/invitations", wire.Invitation, wanted)
    say(f"Invited {made.email} as {made.role}. The code works once, until {local_time.day(made.expires)}.")
    say(f"They give it to `passalong login {api.url}`:", made.code)


def members(
    remove: Annotated[str, typer.Option(metavar="EMAIL", help="Remove a member or cancel an invitation.")] = "",
    yes: Yes = False,
    json: AsJson = False,
) -> None:
    """List your organisation's members and open invitations, or as an admin remove one.

    Example: passalong members --remove dana@example.com
    """
    api = _connection().api
    if remove:
        email = _checked(wire.NewInvitation, email=remove.strip()).email
        question = f"Remove {email}? Their personal memory is erased from the server; what they shared stays."
        if not yes and confirm(question, False) is False:
            raise Declined("Nobody was removed.")
        api.send("DELETE", f"/v1/members/{quote(email, safe='')}")
        if not json:
            return say(f"Removed {email}.")
    found = api.ask("GET", "/v1/members", wire.Members)
    if json:
        return print_json(found.model_dump())
    return table(("Role", "Status", "Email"), ((member.role, member.status, member.email) for member in found.items))


def tokens(
    new: Annotated[str | None, typer.Option(metavar="LABEL", help="Print a token for another machine.")] = None,
    days: Annotated[int | None, typer.Option(help="How long the new token lasts unused: at most 90 days.")] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="The new token can change nothing.")] = False,
    revoke: Annotated[str, typer.Option(metavar="ID", help="End a token, such as a lost laptop's.")] = "",
    json: AsJson = False,
) -> None:
    """List your tokens, make one for another machine, or revoke one.

    Example: passalong tokens --new laptop
    """
    if (new is not None and revoke) or ((days is not None or read_only) and new is None):
        raise BadInput("Give either --new, with --days and --read-only if you like, or --revoke.")
    if new is not None and any(os.environ.get(client_named(name).shell_chat_variable) for name in NAMES):
        raise Declined("A token printed here would enter an agent's chat. Run this in your own terminal.")
    connection = _connection()
    api = connection.api
    if new is not None:
        wanted = _checked(wire.NewToken, label=new, days=wire.TOKEN_DAYS if days is None else days, read_only=read_only)
        made = api.ask("POST", "/v1/tokens", wire.SignIn, wanted)
        if read_only and not made.identity.read_only:
            api.send("DELETE", f"/v1/tokens/{quote(made.identity.token_id, safe='')}")
            raise Declined("This server has no read-only tokens, so none was made. Ask its operator to upgrade it.")
        hint = f"On the other machine, give this to `passalong login {api.url}`. It is shown only once:"
        return print_json(made.model_dump()) if json else say(hint, made.token)
    in_use, found = connection.identity().token_id, api.ask("GET", "/v1/tokens", wire.Tokens).items
    if revoke:
        ended = [token for token in found if token.id == revoke.strip()]
        if not ended:
            raise BadInput("You have no working token with that id. `passalong tokens` lists the ids.")
        api.send("DELETE", f"/v1/tokens/{quote(ended[0].id, safe='')}")
        found.remove(ended[0])
        if not json:
            return say(f"Revoked {ended[0].id}.")
    if json:
        return print_json({"items": [token.model_dump() | {"in_use": token.id == in_use} for token in found]})
    rows = (
        (
            t.id,
            local_time.day(t.created),
            local_time.day(t.expires),
            t.label + " (read-only)" * t.read_only + " (in use here)" * (t.id == in_use),
        )
        for t in found
    )
    return table(("ID", "Created", "Expires", "Label"), rows)


def _override_remark(home: Home) -> list[str]:
    return [_OVERRIDDEN] if sign_in.override(home) else []


def _connection() -> Connection:
    return Connection.current(Home.find())


def _checked(body: type[Body], **values: object) -> Body:
    try:
        return body.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        rule = "it must be an address such as dana@example.com" if fault["loc"] == ("email",) else fault["msg"]
        raise BadInput(f"The {fault['loc'][0]} cannot be used: {rule}. Nothing was changed.") from None


def _secret(from_stdin: bool) -> str:
    """The last word given, so that the whole output of `invite` or `server init` may be piped in."""
    if from_stdin:
        given = sys.stdin.buffer.read(_LONGEST_INPUT).decode("utf-8-sig", "replace")
    elif sys.stdin.isatty():
        given = typer.prompt("Invitation code or token", hide_input=True, err=True)
    else:
        raise BadInput("There is no terminal to ask in. Pipe in the code or token, and add --token-stdin.")
    return "".join(given.split()[-1:])


def _deliver_erasures(store: Store, connection: Connection) -> None:
    try:
        deliver(store, connection)
        say("What you erased here is now erased on the server. Your other machines follow at their next read.")
    except PassalongError as error:
        warn(f"What you erased here is still on the server, and its erasure is queued. {error}")


def _offer_upload(store: Store, upload: bool | None, ask: bool) -> None:
    memories, excerpts = sign_ins.count_local(store)
    if not memories and not excerpts:
        return
    stored = f"{memories:,} memories" + (f" and {excerpts:,} excerpts of past chats" if excerpts else "")
    if upload is None and ask:
        upload = confirm(f"Upload the {stored} already stored here? They stay personal.", False)
    if upload:
        sign_ins.upload_local(store)
        say(f"Queued {stored} for upload.")
    else:
        say(f"The {stored} already stored here stay on this machine. `passalong sync --upload` uploads them.")
