"""Passwords as people tell them in Chinese."""

import re

from passalong.text.secrets.nearby import nearby
from passalong.text.secrets.rule import Rule, Span, following, matched
from passalong.text.secrets.values import is_key, stands_out, stands_out_or_is_pin
from passalong.text.secrets.words import is_ordinary, stated

# English words that Chinese sentences borrow to describe a password.
_DESCRIBES = re.compile(
    r"hash|.*crypt|salt|requir|expir|.*cod|mask|generat|undefin|redact|disabl|enabl|fix|shar|chang|lock"
)
_LAST_WORD = re.compile(r"(?m)[a-z]{4,30}ed(?= ?(?:$|[，。；！]))")


def _stated(match: re.Match[str]) -> list[Span]:
    """In a Chinese sentence, an ending such as "-ed" does not make a word part of the grammar."""
    word = _LAST_WORD.match(match.string, match.end())
    return [word.span()] if word and not _DESCRIBES.match(word[0]) else stated(match)


RULES = (
    Rule(
        "Chinese login",
        "登录|登陆",
        r"用 ?[!-~]{1,40}+ ?和 ?([!-~]{5,200}+) ?登[录陆]|用 ?[a-z\d_.@-]{1,40}+ ?/ ?([!-~]{5,200}+) ?登[录陆]",
        matched(stands_out),
        catches=("用admin和⟦hunter2⟧登录", "用 qa1/⟦hunter2⟧ 登录"),
        spares=("用GitHub和OAuth2登录",),
    ),
    Rule(
        "Chinese statement",
        "密码|密碼|口令|d是|d 是",
        r"(?:(?:密码|密碼|口令)(?:\w{0,4}?(?:是|为|為|成)(?:[\u4e00-\u9fff]{1,6}(?=\d{6}))?)?"
        r"|(?i:password|passwd|pwd) ?是)[ :：=]{0,3}+",
        _stated,
        catches=("密码是⟦swordfish⟧。", "账号admin 密码⟦123456⟧", "把密码改成⟦hunter2⟧然后重启"),
        spares=("密码是用bcrypt加密的", "密码为8位以上", "密码是 required。", "密码是 derived 的"),
    ),
    Rule(
        "Chinese password later in the sentence",
        "密码|密碼|口令|授权码",
        r"密码|密碼|口令|授权码",
        nearby(stands_out),
        catches=("密码已经换了，新的是⟦hunter2⟧，别外传",),
        spares=("密码用sha256加盐",),
    ),
    Rule(
        "Chinese value before its name",
        "密码|密碼",
        r"(?<![!-~])([!-~]{4,200}+) ?(?:作为|当作?|做|(?:这个?)?就?是(?:\w{1,8}的|新)?)"
        r"密[码碼](?![\u4e00-\u9fff]{2})",
        matched(stands_out_or_is_pin),
        catches=("用⟦hunter2⟧作为密码", "⟦hunter2⟧ 是跳板机的密码"),
        spares=("不要用email作为密码", "Form2 是新的密码输入框"),
    ),
    Rule(
        "Chinese mailbox code",
        "授权码",
        r"授权码[是为]?[ :：]{0,3}+([A-Za-z]{16})(?![!-~])",
        matched(),
        catches=("邮箱授权码是⟦qwkzmxnvbplrtyhg⟧",),
        spares=("授权码是authorization_code",),
    ),
    Rule(
        "Chinese share code",
        "提取码|访问码",
        r"(?:提取码|访问码)[是为]?[ :：]{0,3}+([A-Za-z\d]{4,8}+)(?![!-~])",
        matched(lambda code: not is_ordinary(code)),
        catches=("提取码：⟦x7k2⟧",),
        spares=("提取码是4位",),
    ),
    Rule(
        "secret key called SK",
        "sk是|sk 是|sk：",
        r"(?i)(?<![a-z])sk ?[是：] ?",
        following(is_key),
        catches=("SK是⟦" + "a1B2c3D4e5" * 3 + "⟧",),
        spares=("SK是secret key的缩写",),
    ),
)
