"""What the team server and its client say to each other. It needs pydantic, so no hook imports it."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from passalong.core.memory import ABOUT_LIMIT, DICTATED_LIMIT, EVERYWHERE, HISTORY_LIMIT, Excerpt, Memory

BODY_LIMIT = 4 * 1024 * 1024
BATCH_LIMIT = 500
MEMORY_BYTES = 64 * 1024
PAGE_LIMIT = 1_000
MOST_MATCHES = 50
REQUESTS_PER_MINUTE = 3_000
TOKEN_DAYS = 90
TOKENS_PER_MEMBER = 100
INVITATION_DAYS = 7

TOKEN_PREFIX, INVITATION_PREFIX = "pa_token_", "pa_invite_"

# An error's body is {"detail": ...} for people; this header holds a `Reason` for programs.
REASON_HEADER = "Passalong-Reason"
# The name under which `passalong login` is an OAuth client of the team server.
OAUTH_CLIENT = "passalong"
# The fields of a memory that version 0.1.0 does not know. Its clients and its server drop them.
LATER_FIELDS = ("about", "folder", "folder_only", "branch_only")

Reason = Literal[
    "no_token",
    "unknown_token",
    "expired",
    "revoked",
    "removed",
    "bad_invitation",
    "not_admitted",
    "read_only",
    "not_admin",
    "not_author",
    "not_found",
    "forgotten",
    "private_chat",
    "history_erased",
    "already_shared",
    "conflict",
    "invalid",
    "bad_cursor",
    "too_large",
    "rate_limited",
    "unavailable",
]
Role = Literal["member", "admin"]
Kind = Literal["personal", "shared"]


def _stored_time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError("the time needs a zone, as in 2026-01-31T09:00:00Z")
    try:
        return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    except OverflowError:
        raise ValueError("the time is out of range") from None


NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot store that character.

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{8,64}$")]
Link = Annotated[str, Field(pattern=r"^([A-Za-z0-9_-]{8,64})?$")]
Time = Annotated[str, Field(json_schema_extra={"format": "date-time"}), AfterValidator(_stored_time)]
Label = Annotated[str, Field(max_length=500, pattern=NO_NUL)]
Name = Annotated[Label, Field(min_length=1)]
Line = Annotated[str, Field(max_length=4_096, pattern=NO_NUL)]
NamedFile = Annotated[tuple[Line, ...], Field(min_length=2, max_length=2)]  # Path and fingerprint.
Statement = Annotated[str, Field(min_length=1, max_length=DICTATED_LIMIT, pattern=NO_NUL)]
Email = Annotated[
    str,
    Field(max_length=254, pattern=r"^[^\x00-\x20\x7f-\xa0@/<>]+@[^\x00-\x20\x7f-\xa0@/<>]+$"),
    AfterValidator(str.lower),
]


class WireMemory(BaseModel):
    """A `Memory` without its `state`. The server sets `author`, whatever was sent."""

    id: Id
    text: Statement
    project: Line
    created: Time
    agent: Label
    kind: Kind = "personal"
    evidence: Literal["stated", "proven", "noted"] = "stated"
    via: Literal["dictated", "captured", "agent", "imported"] = "dictated"
    category: Label = ""
    agent_version: Label = ""
    chat: Label = ""
    turn: Label = ""
    author: Label = ""
    branch: Label = ""
    commit: Label = ""
    proof: Line = ""
    files: Annotated[tuple[NamedFile, ...], Field(max_length=100)] = ()
    pinned: bool = False
    echo: bool = False
    repeats: Link = ""
    replaced_by: Link = ""
    conflicts_with: Link = ""
    about: Annotated[str, Field(max_length=ABOUT_LIMIT, pattern=NO_NUL)] = ""
    folder: Line = ""
    folder_only: bool = False
    branch_only: bool = False

    @classmethod
    def of(cls, memory: Memory) -> Self:
        """The form in which a memory travels."""
        return cls.model_validate(asdict(memory))

    def record(self) -> Memory:
        """The memory itself."""
        return Memory(**self.model_dump())


class WireExcerpt(BaseModel):
    """An `Excerpt`. It has no kind, because history is never shared."""

    id: Id
    text: Annotated[str, Field(min_length=1, max_length=HISTORY_LIMIT, pattern=NO_NUL)]
    project: Line
    created: Time
    agent: Label
    chat: Label
    turn: Label
    role: Literal["user", "agent"]

    @classmethod
    def of(cls, excerpt: Excerpt) -> Self:
        """The form in which an excerpt travels."""
        return cls.model_validate(asdict(excerpt))

    def record(self) -> Excerpt:
        """The excerpt itself."""
        return Excerpt(**self.model_dump())


class PutMemory(BaseModel):
    """Store a memory, or replace one's own. `key` is new for each change and the same for each retry.

    Where it leaves out `about`, `folder`, `folder_only` or `branch_only`, the stored value stays.
    """

    op: Literal["put_memory"] = "put_memory"
    key: Id
    memory: WireMemory


class PutExcerpt(BaseModel):
    """Store a piece of history. `key` is new for each change and the same for each retry."""

    op: Literal["put_excerpt"] = "put_excerpt"
    key: Id
    excerpt: WireExcerpt


class Forget(BaseModel):
    """Erase a record for good, even one yet to arrive. With `words`, its traces on one's own machines go too.

    With `at` as well, those machines also forget the repeats of it that were said up to then.
    """

    op: Literal["forget"] = "forget"
    id: Id
    words: bool = False
    at: Time | None = None


class Promote(BaseModel):
    """Share a personal memory under the same id."""

    op: Literal["promote"] = "promote"
    id: Id


class MakePrivate(BaseModel):
    """Erase a chat's excerpts and non-dictated memories created up to `at`, and refuse any that follow."""

    op: Literal["make_private"] = "make_private"
    agent: Name
    chat: Name
    at: Time


class EraseHistory(BaseModel):
    """Erase every excerpt created up to `at`, and refuse any that follow."""

    op: Literal["erase_history"] = "erase_history"
    at: Time


class SwitchProject(BaseModel):
    """Withhold a project from one's own searches, contexts and remote tools, or serve it again."""

    op: Literal["switch_project"] = "switch_project"
    project: Annotated[Line, Field(min_length=1)]
    off: bool


Operation = PutMemory | PutExcerpt | Forget | Promote | MakePrivate | EraseHistory | SwitchProject


class Batch(BaseModel):
    """Operations, applied in order. A malformed one gets a rejection of its own and the rest go through."""

    operations: Annotated[
        list[Annotated[Annotated[Operation, Field(discriminator="op")] | Any, Field(union_mode="left_to_right")]],
        Field(max_length=BATCH_LIMIT),
    ]


class Receipt(BaseModel):
    """The fate of one operation. A rejection is final: sending the same again changes nothing."""

    status: Literal["delivered", "rejected"]
    reason: Reason | None = None
    detail: str = ""


class Receipts(BaseModel):
    """One receipt per operation, in the batch's order, sent after the commit."""

    receipts: list[Receipt]


class Identity(BaseModel):
    """Who is calling. `account` is never reused, not even for the same address.

    `issuer` is the identity provider through which they can sign in again, if there is one.
    """

    account: str
    email: str
    organisation: str
    role: Role
    token_id: str
    token_expires: Time
    read_only: bool = False
    issuer: str = ""

    @property
    def is_from_first_release(self) -> bool:
        """Whether a server of version 0.1.0 said this."""
        return "read_only" not in self.model_fields_set


class ExchangeRequest(BaseModel):
    """`cursor` is the last exchange's, or empty at first. `limit` applies to each kind separately."""

    cursor: Label = ""
    limit: Annotated[int, Field(ge=1, le=PAGE_LIMIT)] = PAGE_LIMIT


class Exchange(BaseModel):
    """What changed. Apply `erasures` before `withdrawn`, store `cursor` with them, and ask again if `more`."""

    identity: Identity
    memories: list[WireMemory]
    excerpts: list[WireExcerpt]
    withdrawn: list[str]
    erasures: list[Annotated[Forget | MakePrivate | EraseHistory, Field(discriminator="op")]]
    cursor: str
    more: bool


class NewMemory(BaseModel):
    """A dictated memory. With an `id` of the caller's own making, a retry stores nothing twice."""

    model_config = ConfigDict(extra="forbid")

    text: Statement
    kind: Kind = "personal"
    project: Annotated[Line, Field(min_length=1)] = EVERYWHERE
    agent: Name = "api"
    id: Id | None = None


class MemoryPage(BaseModel):
    """Memories, newest first. `text` holds the same items, framed as quoted data."""

    items: list[WireMemory]
    next_cursor: str | None
    text: str


class Matches(BaseModel):
    """Memories, the best match first. `text` holds the same items, framed as quoted data."""

    items: list[WireMemory]
    text: str


class Context(BaseModel):
    """The whole memories that fit a budget of characters, framed as quoted data."""

    items: list[WireMemory]
    text: str
    used_chars: int
    budget: int
    truncated: bool


class NewToken(BaseModel):
    """`label` says which machine a token is for. It lasts `days` from its issue or last renewal."""

    label: Label = ""
    days: Annotated[int, Field(ge=1, le=TOKEN_DAYS)] = TOKEN_DAYS
    read_only: bool = False


class Join(BaseModel):
    """An invitation code, and a label for the token that it buys."""

    code: Name
    label: Label = ""


class SignIn(BaseModel):
    """A new token. This is the only time that it is shown."""

    token: str
    identity: Identity


class Token(BaseModel):
    """A token that still works, without its secret."""

    id: str
    label: str
    created: Time
    expires: Time
    read_only: bool = False


class Tokens(BaseModel):
    """The caller's own tokens, oldest first."""

    items: list[Token]


class NewInvitation(BaseModel):
    """Whom to invite, and as what."""

    email: Email
    role: Role = "member"


class Invitation(NewInvitation):
    """A single-use code. This is the only time that it is shown."""

    code: str
    expires: Time


class Member(BaseModel):
    """Someone in the organisation, or someone whose invitation is still open."""

    email: str
    role: Role
    status: Literal["active", "invited"]


class Members(BaseModel):
    """The organisation, by address."""

    items: list[Member]


class Health(BaseModel):
    """The server is up and reaches its database."""

    status: Literal["ok"]
    version: str


class Problem(BaseModel):
    """Any error."""

    detail: str
