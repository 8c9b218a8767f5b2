"""Secrets that are known by their place in a command line or an SQL statement."""

import re

from passalong.text.secrets.names import NAME_WORDS, value_named
from passalong.text.secrets.rule import Rule, Span, following, matched, value_at
from passalong.text.secrets.values import is_literal, is_literal_argument, is_password
from passalong.text.secrets.words import is_ordinary

# The arguments of one command, which may go on after a backslash at the end of a line.
_ARGUMENTS = r"(?:[^\n|;&]|(?<=\\)\n){0,200}?"
_GLUES_PASSWORD = re.compile(r"mysql|mariadb|7z|unrar")
_WHOLE_OPTIONS = ("-password", "-passwd", "-passphrase", "-passcode", "-pass", "-pwd", "-psk", "-pin")


def _is_argument(value: str) -> bool:
    """Tells a value from the next flag, and from prose about the flag: "pass -p to set it"."""
    about_the_flag = value in ("flag", "option", "argument", "switch", "instead") or is_ordinary(value)
    return is_literal_argument(value) and value[0] != "-" and (is_password(value) or not about_the_flag)


def _holds_its_value(match: re.Match[str]) -> bool:
    """Tells `mysql -psecret shop` from `flyway -url jdbc:mysql://db -password secret`."""
    before = match.string[max(match.start() - 250, 0) : match.start()]
    return match[1].startswith("-p") and bool(_GLUES_PASSWORD.search(before)) and match[1].lower() not in _WHOLE_OPTIONS


def _option(match: re.Match[str]) -> list[Span]:
    text, start = match.string, match.end()
    if _holds_its_value(match) or match[1].startswith(("--no-", "--ask-")) or not value_at(text, start, _is_argument):
        return []
    return value_named(match[1], text, start, certain=True)


def _flag(programs: str, flag: str, catches: str, spares: str) -> Rule:
    """A rule for a short flag that takes a password in these programs only."""
    return Rule(
        f"password flag of {programs.partition('|')[0]}",
        programs,
        rf"\b(?<!jdbc:)(?:{programs}){_ARGUMENTS}\s{flag}",
        following(_is_argument),
        catches=(catches,),
        spares=(spares,),
        also="-|/p",
    )


RULES = (
    Rule(
        "long option",
        NAME_WORDS,
        r"(?a)(?<![\w-])(--?[\w-]{3,60}+) ++",
        _option,
        also="-",
        catches=(
            "deploy --password ⟦swordfish⟧ --fast",
            "keytool -storepass ⟦changeit⟧",
            "a --token ⟦ab12cd34⟧",
            "flyway -url jdbc:mysql://db/shop -password ⟦swordfish⟧ migrate",
        ),
        spares=(
            "use --password to set it",
            "--password-file /run/pw",
            "--max-tokens 4096",
            "--key server.key",
        ),
    ),
    _flag("mysql|mariadb", "-p", "mysql -u root -p⟦swordfish⟧ shop", "mysql -u root -p shop"),
    _flag("7z|unrar", "-p", "7z x -p⟦swordfish⟧ a.7z", "7z x a.7z && mkdir -pv out"),
    _flag("redis-cli|valkey-cli", "-a ", "redis-cli -h db -a ⟦swordfish⟧ ping", "redis-cli ping; ls -a src"),
    _flag(
        "docker login|podman login|registry login|az login|oc login|cf login|mongo"
        "|twine|unlock-keychain|create-keychain",
        r"-p ?(?![\d:]+\s)",
        "docker login -u bob -p ⟦swordfish⟧ registry.example.com",
        "docker run --name mongo -p 27017:27017 mongo",
    ),
    _flag("sqlcmd|mosquitto_|zip|unzip|ipmitool", "-P ?", "sqlcmd -U sa -P ⟦swordfish⟧", "mosquitto_sub -p 1883"),
    _flag("certutil|signtool", "[/-]p ", "signtool sign /p ⟦swordfish⟧ a.exe", "signtool verify /pa a.exe"),
    _flag("ldapsearch|ldapadd|ldapmodify", "-w ", "ldapsearch -x -w ⟦swordfish⟧", "ldapsearch -W -x"),
    _flag("ssh-keygen", "-[NP] ", "ssh-keygen -N '⟦two words⟧'", 'ssh-keygen -N "" -f id'),
    _flag("openssl", r"(?:-k |-pass\w{0,4} pass:)", "openssl enc -k ⟦swordfish⟧", "openssl req -key a.pem"),
    _flag("htpasswd", r"-\w?\w?b\w{0,2} \S+ \w+ ", "htpasswd -b .users bob ⟦swordfish⟧", "htpasswd .users bob"),
    Rule(
        "password as a fixed argument",
        "sshpass|securestring|requirepass|masterauth|vault login|rabbitmqctl|net user|redis-cli|nmcli"
        "|freerdp|mc alias|lftp",
        r"sshpass -p ?|ConvertTo-SecureString (?:-String )?(?=[\"'])|(?:requirepass|masterauth) "
        r"|vault login (?=\S{20})|rabbitmqctl (?:add_user|change_password) \S{1,60} "
        r"|net user \S{1,60} (?!/)|redis-cli[^\n]{0,80}? (?:AUTH|auth) |nmcli[^\n]{0,120}? "
        r"(?:password|\S{0,30}psk) |freerdp[^\n]{0,200}? /p:|mc alias set (?:\S{1,200}+ ){3}"
        r"|lftp[^\n]{0,80}? -u [^\s,]{1,60}+,",
        following(_is_argument),
        catches=(
            "sshpass -p ⟦swordfish⟧ ssh -p 22 host",
            'ConvertTo-SecureString "⟦swordfish⟧" -AsPlainText',
        ),
        spares=("sshpass -e ssh -p 22 host", "set requirepass in redis.conf"),
    ),
    Rule(
        "user and password in one argument",
        "curl|http |smbclient",
        rf"(?:curl|http|smbclient){_ARGUMENTS}\s(?:-[a-zA-Z]{{0,4}}[uU] ?|-a |--"
        rf"(?:proxy-)?user[ =]|--auth )"
        r"""(?:'[^\s:']{0,80}:([^'\n]+)|"[^\s:"]{0,80}:([^"\n]+)|[^\s:%]{0,80}[:%]([^\s`]+))""",
        matched(is_literal),
        catches=("curl -su bob:⟦swordfish⟧ https://example.com", "curl --user 'bob:⟦two words⟧' host"),
        spares=('curl -u "$USER:$TOKEN" host', "docker run -u 1000:1000 curlimages/curl"),
    ),
    Rule(
        "password through a pipe",
        "-stdin|sudo -s|chpasswd|--with-token",
        r"""echo (?:-n )?["']?(?:\w{1,32}:)?([^\s"'|]{1,400}+)["']? ?\| ?"""
        r"(?:sudo -S|[^\n|]{0,120}?(?:-stdin|chpasswd|--with-token))",
        matched(is_literal),
        catches=("echo '⟦swordfish⟧' | sudo -S make install", "echo root:⟦swordfish⟧ | chpasswd"),
        spares=("echo $TOKEN | docker login --password-stdin",),
    ),
    Rule(
        "setting given as two words",
        "set |setx |env |config ",
        r"(?a)\b(?:setx?|ENV|setenv|config(?: --\w+)?) (?:-g?x )?"
        r"(?=\S{0,80}[_.-])\S{0,80}?([\w.-]{2,80}+) +",
        _option,
        catches=(
            "aws configure set aws_secret_access_key ⟦" + "a1B2/c3D4e" * 4 + "⟧",
            "ENV DB_PASS ⟦swordfish⟧",
        ),
        spares=("set DB_PASSWORD in the environment", "git config user.name Ann"),
        also=NAME_WORDS,
    ),
    Rule(
        "netrc entry",
        "machine ",
        r"machine \S{1,200}+\s++login \S{1,200}+\s++password ",
        following(is_literal),
        catches=("machine example.com login bob password ⟦swordfish⟧",),
        spares=("this machine needs a login and a password too",),
    ),
    Rule(
        "SQL password",
        "identified|password",
        r"""(?i)identified (?:with \w+ )?by (?=["'])|(?-i:IDENTIFIED BY )|password(?: ?= ?N| |\()(?=')""",
        following(_is_argument),
        catches=("CREATE USER bob IDENTIFIED BY '⟦swordfish⟧';", "ALTER ROLE app PASSWORD '⟦two words⟧';"),
        spares=("a user is identified by email", "ALTER ROLE app PASSWORD NULL"),
        also="'|identified ",
    ),
)
