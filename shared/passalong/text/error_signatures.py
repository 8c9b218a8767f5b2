"""What stays the same when an error comes again: its words, without paths, line numbers and ids."""

import re

_URL = re.compile(r"\b[a-z]+://\S+|\S+@\S+|\b[\w-]+\.[a-z]{2,}:[^\s/]+/\S+")
_VERSION = re.compile(r"""(?<=\w)@["'^~>=]*\d\S*""")
_PATH = re.compile(
    r"(?<![\w.~@-])(?:[a-z]:)?[\w.~@<>-]*[/\\][\w.~@<>/\\-]+"
    r"|(?<![\w.-])[\w-]+\.(?:[cm]?[jt]sx?|py|rs|go|rb|java|kt|swift|c|cc|cpp|h|cs|php|sh|json|ya?ml|toml|md)\b"
)
_PREFIX = re.compile(r"^(?:\W*(?:e|zsh|bash|sh|eval|line|/bin/\w+|\d+)\b[\s:)]+)+")
_WORD = re.compile(r"\w+")
_ERROR_CODE = re.compile(r"[a-z]{1,4}\d{3,5}|[a-z_]+\d{1,2}[a-z_]*")
_HTTP_STATUS = re.compile(r"\b(http|status|error|code)\W{1,3}([45]\d\d)\b")
# These look like a path and a number, but tell one error from another: what was imported, and which service is down.
_IMPORTED = re.compile(r"""\b(?:module|resolve|import|package) ['"`](?:[^'"`\s]*/)?([^'"`\s/]+)['"`]""")
_REFUSED = re.compile(r"econnrefused|connection refused|can't reach|failed to connect")
_SERVICE_PORT = re.compile(r"(?:(?:localhost|\.\d+|::1\]?):|\bport[ =])(\d{2,4}|[12]\d{4})\b")
# Words that any failure may print. A line of these alone says that something failed, and not what.
_STOCK_WORDS = (
    "a an the to of in on at for with and or is was be by from not no some such this that it as line column col e "
    "err error errors errno exception fatal panic fail fails failed failing failure failures passed skipped warning "
    "warnings problem problems found find cannot can t could unable command script task process step job run exit "
    "exited code status signal returned non zero elifecycle npm pnpm yarn bun node js make test tests suite suites "
    "files file directory enoent open module build lint check checks typecheck compile compilation due previous "
    "traceback most recent call last assertionerror assert assertion expected received expect tobe toequal true "
    "false none null undefined equal total ms s output usage hint see husky pre commit push refs filenotfounderror "
    "ls rm cd cp mv cat sed rg grep mkdir os read access stat operation permitted permission denied pathspec did "
    "match any mismatched types e0308 typeerror syntaxerror invalid syntax unexpected token deeply strictly defined "
    "truthy falsy have been called length timed out timeout exceeded got want "
)
_STOCK = frozenset(_STOCK_WORDS.split())
_MACHINE = re.compile(
    r"command not found|not recognized as|permission denied \(publickey|certificate|x509|\bssl|\btls\b|_ossl_"
    r"|externally.managed|pep 668|docker daemon|docker\.sock|no space left|enospc|too many open files|emfile"
    r"|shared (?:librar|object)|library not loaded|glibc|\blinker\b|\bxcrun|xcode|node-gyp|node_module_version"
    r"|could not read username|host key verification|\bgpg\b|dubious ownership|exec format error|\bproxy\b|java_home"
    r"|unsupported class file|\.h: no such file|\.h' file not found|pkg-config|pg_config|\blocale\b|heap out of memory"
    r"|^\S*sh: (?:\d+: )?[\w.+-]+: not found|illegal option|unable to write files to tempdir|toolchain"
)
# A failure's last line may be no error at all: an exit status, a step that went well, or a line of a help text.
_NO_ERROR = re.compile(
    r"(?i)exit(?:ed with)? (?:code|status) \d+\W*$|[.:]\s*(?:passed|skipped|ok|done)\W*$|^-\w, --"
    r"|^(?:\w+ )?(?:written|saved|wrote) to\b"
)
_ABOUT_A_FILE = re.compile(r"(?i)no such|not found|cannot find|not permitted|permission denied|did not match")
_LONGEST_LINE = 400
_FEWEST_WORDS = 3


def words_of(line: str, with_files: bool = False) -> str:
    """A line's lasting words, each between spaces. `with_files` keeps the last part of each path."""
    line = _VERSION.sub("", _PREFIX.sub("", line[:_LONGEST_LINE].lower()))
    line = _IMPORTED.sub(lambda found: found[0].split()[0] + " " + found[1].replace(".", " "), line)
    line = _URL.sub(" ", line)
    line = _PATH.sub(lambda path: " " + re.split(r"[/\\]", path[0])[-1] if with_files else " ", line)
    found = _WORD.findall(_HTTP_STATUS.sub(r"\1 http\2", line))
    lasting = (word for word in found if not any(map(str.isdigit, word)) or _ERROR_CODE.fullmatch(word))
    return f" {' '.join(lasting)} "


def occurs(error: str, lines: list[str]) -> bool:
    """Whether one of these lines shows the same error. A line that could stand for any failure occurs nowhere."""
    # "No such file" is told from another only by the file's name.
    with_files = not _is_telling(words_of(error))
    signature = words_of(error, with_files)
    if not _is_telling(signature) or _NO_ERROR.search(error) or (with_files and not _ABOUT_A_FILE.search(error)):
        return False
    # The stored line may have been cut within its last word.
    signature = signature.rstrip() if len(error) >= 160 else signature
    rarest = max(signature.split(), key=lambda word: len(word) * word.isalpha())
    same = (line for line in lines if rarest in line.lower() and signature in words_of(line, with_files))
    return any(_refused_port(line) == _refused_port(error) for line in same)


def is_of_the_machine(error: str) -> bool:
    """Whether an error comes from the toolchain or the machine, and so can return in any project."""
    return bool(_MACHINE.search(error.lower()))


def _refused_port(line: str) -> str:
    """The port of a connection that failed, unless it is one of those that are picked at random."""
    line = line[:_LONGEST_LINE].lower()
    ports = _SERVICE_PORT.findall(line) if _REFUSED.search(line) else []
    return ports[-1] if ports else ""


def _is_telling(signature: str) -> bool:
    found = signature.split()
    return len(found) >= _FEWEST_WORDS and not _STOCK.issuperset(found)
