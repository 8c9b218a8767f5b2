"""What a shell command line runs: which commands, of what kind, and whose exit status it reports."""

import re
from dataclasses import dataclass, replace

# INERT commands only look around. RUN is any program that we know nothing about.
TEST, BUILD, LINT, RUN, INERT = "test", "build", "lint", "run", "inert"
LINE_LIMIT = 20_000
NESTING_LIMIT = 3


@dataclass(frozen=True)
class ShellCommand:
    """One simple command, without the wrappers around it (`sudo`, `uv run`, `X=1`).

    `reported` is true if the line cannot exit 0 unless this command ran and did. `echoed` is true if the
    next command prints this one's status.
    """

    words: tuple[str, ...]
    kind: str
    edits: bool
    reported: bool
    echoed: bool = False


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split(" "))


_INERT = _names(
    ": [ [[ ag awk basename bat cat cd chmod chown column cp cut date df diff dir dirname done du echo esac "
    "exit export fd fi file find for get-childitem get-content grep head id jq kill less ln ls lsof mkdir "
    "more mv nl patch pgrep pkill popd printenv printf ps pushd pwd readlink realpath rg rm rmdir sed "
    "select-object select-string set sleep sort source stat tail tee test touch tr tree true type uname uniq "
    "unset wait wc which whoami write-host write-output xxd . apply_patch set-content add-content"
)
_VERSION_CONTROL = _names("git gh glab hg jj svn")
_LISTING_VERBS = _names("list ls ps show view status get describe logs log info inspect images search freeze outdated")
_GIT_EDITS = _names("am apply checkout cherry-pick merge mv pull rebase reset restore revert rm stash switch")
_ONLY_LISTS = _names("--version --help --collect-only --co --list --listTests --list-tests --showConfig")
_WRITERS = _names("cp mv rm tee ln set-content add-content")
_FORMATTERS = _names("black isort rustfmt fmt format")
_WRAPPERS = _names("sudo env time timeout nice command exec npx bunx uvx xvfb-run cross-env then do else {")
_RUNNERS = _names("uv poetry pipenv pdm hatch bundle npm pnpm yarn bun")
_CONDITIONS = _names("! if elif while until nohup setsid")
_SHELLS = _names("sh bash zsh dash pwsh powershell")
_STATIC_CHECKS = ("cargo check", "node --check", "bash -n", "php -l", "ruby -c", "nginx -t", "helm template")
_KINDS = {
    TEST: _names(
        "test tests spec e2e pytest unittest tox nox jest vitest mocha ava karma playwright cypress rspec "
        "phpunit pest ctest nextest bats behave verify gotestsum testthat busted prove"
    ),
    LINT: _names(
        "lint ruff flake8 pylint mypy pyright eslint prettier biome stylelint rubocop clippy vet golangci "
        "shellcheck hadolint yamllint tflint ktlint detekt swiftlint phpstan psalm typecheck fmt format "
        "gofmt rustfmt black isort validate analyze credo py_compile compileall tidy checkstyle spotless"
    ),
    BUILD: _names("build compile assemble tsc javac gcc g++ clang clang++ rustc cmake ninja webpack msbuild"),
}
TEST_WORDS = _KINDS[TEST]

_HEREDOC = re.compile(r"(?<!<)<<-?[ \t]*(['\"]?)(\w+)\1([^\n]*)\n((?s:.*?))(?:^[ \t]*\2[ \t]*$|\Z)", 8)
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)|(?P<redirect>[\d&]?>>?(?:&[\d-])?)|(?P<operator>&&|\|\||\|&?|[;&\n])|"""
    r"""(?P<word>(?:'[^']*'|"(?:\\.|[^"\\])*+"|\$\([^()]*\)|`[^`]*`|\\.|[^\s;&|()>'"])++)"""
)
_QUOTED = re.compile(r"""'([^']*)'|"((?:\\.|[^"\\])*+)\"""")
_SETTING = re.compile(r"\w+=|-|\d+[smh]?$")
_SCRATCH = re.compile(r"/dev/|/tmp/|/var/|\$\{?TMP|\$null|nul$|.*\.(?:log|out|tmp|bak|orig|pid)$")
_SCRIPT_WRITES = re.compile(r"write_text\(|write_bytes\(|writeFile|File\.write|open\([^()]*,\s*\\?['\"][wa]")
_NAME_PARTS = re.compile(r"[a-z][a-z\d+]*(?:_compile)?|[A-Z][a-z]+")


def commands(line: str, depth: int = 0) -> list[ShellCommand]:
    """The simple commands of a command line, in order."""
    if len(line) > LINE_LIMIT or depth > NESTING_LIMIT:
        return [ShellCommand((), INERT, edits=True, reported=False)]  # Unread, so it may have done anything.
    script_writes = bool(_SCRIPT_WRITES.search(line))
    parts = _split(_HEREDOC.sub(r"\3", line).replace("\\\n", " "))
    options = [word for words, _, _ in parts if words[:1] == ["set"] for word in words]
    carries = {"&&", ""}
    if "pipefail" in options:
        carries |= {"|", "|&"}
    stops_on_error = any(word[:1] == "-" and "e" in word for word in options)

    found: list[ShellCommand] = []
    reported = True
    for index in reversed(range(len(parts))):
        words, targets, operator = parts[index]
        # `set -e` ignores a failure on the left of `&&`, so only a chain's last command is sure to count.
        ends = stops_on_error and operator == ";"
        chained = operator == "&&" and stops_on_error and any(part[2] == ";" for part in parts[index:])
        reported = ends or (reported and operator in carries and not chained)
        words = _unwrapped(words)
        shown = reported and not (index and parts[index - 1][2] == "||")
        if words and words[0] in _CONDITIONS:
            words, shown = _unwrapped(words[1:]), False
        if len(words) > 2 and words[0] in _SHELLS and words[-2].lower() in ("-c", "-lc", "-ic", "-command"):
            inner = commands(words[-1], depth + 1)
            found += [replace(entry, reported=entry.reported and shown) for entry in reversed(inner)]
            continue
        kind = _kind(words)
        edits = _edits(words, targets, kind) or (script_writes and kind == RUN)
        echoed = operator == ";" and any("$?" in word for word in parts[index + 1][0])
        found.append(ShellCommand(tuple(words), kind, edits, shown, echoed))
    return found[::-1]


def _split(line: str) -> list[tuple[list[str], list[str], str]]:
    """Each command's words, the files that it redirects to, and the operator after it."""
    parts: list[tuple[list[str], list[str], str]] = []
    words: list[str] = []
    targets: list[str] = []
    into = words
    for token in _TOKEN.finditer(line):
        if token.lastgroup == "word" and token[0] != "}":
            into.append(_QUOTED.sub(lambda quoted: quoted[1] or quoted[2] or "", token[0]))
            into = words
        elif token.lastgroup == "redirect" and "&" not in token[0][1:]:
            into = targets
        elif token.lastgroup == "operator" and (words or targets):
            parts.append((words, targets, token[0].replace("\n", ";")))
            into = words = []
            targets = []
        elif token.lastgroup == "operator" and parts and parts[-1][2] == ";" and token[0] not in ";\n":
            parts[-1] = (*parts[-1][:2], token[0])  # As in `{ pytest; } || true`.
    if words or targets:
        parts.append((words, targets, ""))
    elif parts and parts[-1][2] == ";":
        parts[-1] = (*parts[-1][:2], "")
    return parts


def _unwrapped(words: list[str]) -> list[str]:
    for index, word in enumerate(words):
        name = word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe") or word
        following = words[index + 1 : index + 2]
        if name in _WRAPPERS or _SETTING.match(word):
            continue
        if name in _RUNNERS and following in (["run"], ["exec"], ["dlx"]):
            continue
        if index and word in ("run", "exec", "dlx"):
            continue
        if name.startswith("python") and following == ["-m"]:
            continue
        # A project's own script is no shell built-in, even if it is called `test`.
        return [f"./{name}" if name == "test" and index + ("/" in word) else name, *words[index + 1 :]]
    return []


def _kind(words: list[str]) -> str:
    if not words or words[0] in _INERT or _ONLY_LISTS.intersection(words):
        return INERT
    if words[0] in _VERSION_CONTROL or _LISTING_VERBS.intersection(words[1:3]):
        return INERT
    if words[1:2] in (["install"], ["add"], ["i"]) or words[0] in ("curl", "wget"):
        return RUN
    if any(word.startswith(("--dry-run", "--syntax-check", "-lint", "-fsyntax-only")) for word in words):
        return LINT
    if " ".join(words).partition("manage.py ")[2].startswith("check") or " ".join(words[:2]) in _STATIC_CHECKS:
        return LINT
    if {"--test", "--tests"}.intersection(words):
        return TEST
    if any(word.startswith(("-DskipTests", "-Dmaven.test.skip", "--no-run")) for word in words):
        return BUILD
    if words[0].endswith("lint"):
        return LINT
    # The first word that says anything decides: `ruff check tests` is a lint.
    for word in words:
        if word[0:1] == "-" or " " in word:
            continue
        parts = {part.lower() for part in _NAME_PARTS.findall(word.rpartition("/")[2])}
        for kind, names in _KINDS.items():
            if parts & names:
                return kind
    bare = all(word[:1] == "-" for word in words[1:])
    return BUILD if words[0] in ("make", "xcodebuild") and bare else RUN


def _edits(words: list[str], targets: list[str], kind: str) -> bool:
    if any(not _SCRATCH.match(target) for target in targets) and kind != TEST:
        return True
    if not words:
        return False
    name, arguments = words[0], words[1:]
    flags = [word for word in arguments if word[:1] == "-"]
    if name in ("sed", "perl"):
        return any(flag.startswith("--in-place") or "i" in flag[:4] for flag in flags)
    if name in _WRITERS:
        files = [word for word in arguments if word[:1] != "-"]
        return any(not _SCRATCH.match(file) for file in (files[-1:] if name == "cp" else files))
    if name == "git":
        return bool(_GIT_EDITS.intersection(arguments[:3])) and not {"-b", "-c", "list"} & {*arguments}
    if kind == LINT and _FORMATTERS.intersection(words[:2]):
        return not any("check" in flag or "diff" in flag or "verify" in flag for flag in flags)
    return name in ("patch", "apply_patch") or (kind == LINT and bool({"--fix", "--write", "-w"} & {*flags}))
