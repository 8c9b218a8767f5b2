"""One address, such as `github.com/acme/shop`, for all the ways in which a git remote can be written."""

import glob
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from passalong.core.terminal import printable_name

_CODECOMMIT = re.compile(r"codecommit::([\w-]+)://(?:[^@/]*@)?(.+)")
_AZURE_HOSTS = ("dev.azure.com", "visualstudio.com")
_PUBLIC_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org")
_GERRIT_HOST = re.compile(r"gerrit|review|googlesource")
_SSH_SETTING = re.compile(r"(?im)^[ \t]*(host|match|hostname|include)(?:[ \t]*=[ \t]*|[ \t]+)([^#\n]+)")
_NUMERIC_HOST = re.compile(r"localhost|[\d.]+|.*:.*")
_MOST_INCLUDES = 4


def normalised_remote(url: str) -> str:
    """`host/owner/name`, the same for SSH and HTTPS spellings, without credentials, port or query."""
    return _address(*_split(url))


def as_reached(url: str) -> str:
    """As `normalised_remote`, with the real host for an alias in the user's SSH configuration."""
    scheme, host, parts = _split(url)
    if not scheme or "ssh" in scheme:
        real = _ssh_host(host)
        # A tunnel or a fixed IP address is this machine's own way to a host that others know by name.
        host = host if "." in host and _NUMERIC_HOST.fullmatch(real) else real
    return _address(scheme, host, parts)


def as_written(url: str) -> str:
    """The address under which release 0.1 filed a remote's memories."""
    _, host, parts = _split(url)
    return _joined(host, parts[1:] if parts[:1] in (["v3"], ["scm"]) else parts)


def is_local(url: str) -> bool:
    """Whether a remote is a folder on this machine."""
    path = url.removeprefix("file://")
    return ":" not in path or os.path.isabs(path)


def has_domain(url: str) -> bool:
    """False for an abbreviation such as `gh:acme/shop`."""
    return not is_local(url) and "." in _split(url)[1]


def _split(url: str) -> tuple[str, str, list[str]]:
    """A remote's scheme, host and path."""
    scheme, _, rest = url.strip().lower().rpartition("://")
    host, _, path = rest.split("?")[0].rpartition("@")[2].partition("/")
    host, _, after_colon = host.partition(":")
    path = path if scheme else f"{after_colon}/{path}"
    return scheme, host, [part for part in path.rstrip("/").removesuffix(".git").split("/") if part]


def _address(scheme: str, host: str, parts: list[str]) -> str:
    if region := _CODECOMMIT.fullmatch(f"{scheme}://{host}"):
        host, parts = f"git-codecommit.{region[1]}.amazonaws.com", ["v1", "repos", region[2]]
    elif host.endswith(_AZURE_HOSTS):
        host, parts = _AZURE_HOSTS[0], _azure_path(host, parts)
    elif scheme.startswith("http") and not host.endswith(_PUBLIC_HOSTS):
        # Bitbucket Server and Gerrit put a word of their own into the HTTP spelling only.
        if "scm" in parts[-3:-2]:
            parts = parts[-2:]
        elif "a" in parts[:-1][:2] and _GERRIT_HOST.search(host):
            parts = parts[parts.index("a") + 1 :]
    return _joined(host.replace("git-codecommit-fips.", "git-codecommit."), parts)


def _azure_path(host: str, parts: list[str]) -> list[str]:
    """Organisation, project and repository."""
    if host.startswith(("ssh.", "vs-ssh.")) and parts[:1] == ["v3"]:
        return parts[1:]
    if host.endswith(".visualstudio.com") and not host.startswith("vs-ssh."):
        parts = [host.partition(".")[0], *(part for part in parts if part != "defaultcollection")]
    # The project is left out where the repository has its name.
    return [parts[0], parts[2], parts[2]] if parts[1:-1] == ["_git"] else parts


def _joined(host: str, parts: list[str]) -> str:
    host = host.removeprefix("www.").removeprefix("ssh.").removeprefix("altssh.")
    return printable_name("/".join(part for part in (host, *parts) if part and part != "_git"))


def _ssh_host(alias: str) -> str:
    """The first `HostName` that applies. `ssh -G` is not asked, since it runs `Match exec` and may look names up."""
    applies = True
    for name, values in _ssh_settings(os.path.expanduser("~/.ssh/config"), _MOST_INCLUDES):
        if name == "hostname" and applies:
            return values[0].lower().replace("%h", alias)
        if name != "hostname":
            matching = [one for one in values if fnmatchcase(alias, one.lower().lstrip("!"))]
            applies = name == "host" and bool(matching) and not any(one.startswith("!") for one in matching)
    return alias


def _ssh_settings(path: str, depth: int) -> Iterator[tuple[str, list[str]]]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            settings = _SSH_SETTING.findall(file.read())
    except OSError:
        return
    for name, value in settings:
        values = value.replace('"', "").split()
        if name.lower() != "include":
            yield from [(name.lower(), values)] if values else []
            continue
        for pattern in values if depth else ():
            for included in sorted(glob.glob(os.path.join(os.path.expanduser("~/.ssh"), os.path.expanduser(pattern)))):
                yield from _ssh_settings(included, depth - 1)
