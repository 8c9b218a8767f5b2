"""Hearing a request to go on with the work of an earlier chat."""

import re
from dataclasses import dataclass

from passalong.text.machine_text import own_words, unquoted

# How clearly a request points beyond this chat: "continue", "where I left off", "what Codex was doing".
BARE, LEFT_OFF, ELSEWHERE = range(3)
_LONGEST, _OPENING = 2_000, 300

_AGENTS = {
    "claude": "claude(?: code)?|клод\\w*|クロード|클로드",
    "codex": "codex|кодекс\\w*|코덱스",
    "cursor": "(?<!the )(?<!a )cursor",
    "dsh": "dsh|deepseek",
    "gemini": "gemini(?: cli)?",
    "copilot": "copilot",
    "opencode": "opencode",
}
_AGENT = rf"(?<![a-z./_@-])(?:{'|'.join(_AGENTS.values())})(?![a-z/_-]|\.\w)"
_ENGLISH = (
    r"cont(?:inue|ine|inu|iune|nue)?|resume|carry on|keep going|go on|pick (?:\w+ ){0,2}up|take (?:\w+ )?over|finish"
    r"|get back to|catch me up"
)
# In English these are also nouns, and what a program does. After these words, one asks for nothing.
_DESCRIBES = (
    r"(?:^|\W)(?:(?:a|an|the|my|our|that|which) (?:[a-z]+ )?|(?:it|should|must|will|can|(?<!\bwant )(?<!like )"
    r"(?<!need )(?<!you )to) )$"
)
_GO_ON = (
    rf"\b(?:{_ENGLISH}"
    r"|продолж\w+|возобнови\w*|доделай\w*|закончи\w*|подхвати\w*"
    r"|contin[uú]\w*|sigue|sigamos|segu(?:ir|imos)|retom\w+|termin[ae]\w?|prossiga|repren\w+|poursui\w+|finis"
    r"|weiter\w*|fortsetzen|fortfahren|fort|übernimm)\b"
    r"|继续|繼續|接着|接著|接手|続き|続け|再開|引き継|계속|이어서|이어 ?가|이어받"
)
_LEFT_OFF = (
    r"\b(?:where|what) (?:\w+ ){1,4}(?:left off?|stopped|(?:was|were|got) (?:doing|working on|cut off|interrupted))"
    r"|\bwhere (?:we|i) (?:were|was)\b|\b(?:from|since) (?:yesterday|last time|earlier)|\byesterday'?s (?:work|task)"
    r"|\b(?:my|our|the) (?:last|previous|unfinished|interrupted) (?:work|task)\b"
    r"|\b(?:hit|reached|ran into) (?:\w+ ){0,2}limit|\bran out of (?:tokens|credits|quota|usage|context)"
    r"|останови(?:л|лся|лась|лись)\b|прерв(?:ал|ан)|(?:кончил|закончил)\w+ лимит"
    r"|\bdonde (?:\w+ ){0,2}(?:dej|qued|par)|\bonde (?:\w+ ){0,2}par|\boù (?:[\w'’]+ ){1,4}(?:arrêt|rest|étai|étions)"
    r"|\bwo (?:\w+ ){1,3}(?:aufgehört|stehen ?geblieben|waren)"
    r"|上次|刚才|剛才|之前的(?:工作|任务|任務)|中断|没做完|未完成的|前回|さっきの|途中|지난 ?번|하던|중단|멈춘|아까"
)
_WHERE_WERE_WE = (
    r"\b(?:where (?:were we|was i|did (?:we|i) (?:leave off|stop))|what (?:were we|was i) (?:doing|working on))\b"
    # "Where were we setting the cookie" asks about the code.
    r"(?! (?!(?:again|here|now|just|last|yesterday|today|earlier|before|when|with|on|in|at|up|lol|btw|pls|please|so|and"
    r"|i|can|let'?s|continue|carry|keep)\b)\w)"
    r"|(?:на ч[её]м|где) (?:мы|я) останови|d[oó]nde (?:nos quedamos|lo dejamos)\W*$|onde (?:n[oó]s )?paramos\W*$"
    r"|où en (?:étions|étais|était)|wo waren wir|做到哪|どこまで(?:やっ|進)|어디까지 했"
)
_OTHER_CHAT = (
    r"\b(?:last|previous|prior|other|earlier|latest|old|yesterday'?s) (?:\w+ )?"
    r"(?:chat|session|conversation|convo|thread|agent)\b"
    r"(?! (?:id|token|cookie|handl|stor|pool))|\banother (?:chat|session|agent)\b|\bchat [\w-]*\d[\w-]{4,}"
    r"|(?:прошл|предыдущ|последн|друг)\w+ (?:чат|сесси|разговор|диалог|агент)"
    r"|(?:chat|sesi[oó]n|sess[aã]o|conversa\w*|session|discussion) (?:anterior|précédente?)"
    r"|(?:[uú]ltim[oa]|derni[eè]re?|letzten?|vorherigen?) (?:chat|ses|conversa|discussion|sitzung|unterhaltung)"
    r"|(?:上一?[个個次]|之前|前一[个個])的?(?:对话|對話|会话|會話|聊天)|前回?の(?:チャット|セッション|会話)"
    r"|(?:이전|지난) ?(?:대화|채팅|세션)"
)
_AGENTS_WORK = (
    rf"\b(?:what|where|from|in|que|qu[e'’]|donde|onde|où|was|wo|что|где|за) ?{_AGENT}"
    r"(?:\W*$|\W+(?:\w+ ){0,2}(?:was|were|left|stop|start|began|did|had|got|hit|ran|estaba|estava|dej|empez|par|come"
    r"|fais|a comm|s.est|auf|ange|дела|нача|остан))"
    rf"|{_AGENT}(?:['’]s)? (?:chat|session|conversation|work|task|hit|ran out|got cut|was cut|stopped|died|crashed)\b"
    rf"|(?:работу|задачу|чат|сессию|trabajo de|trabalho do|travail de|arbeit von) {_AGENT}"
    rf"|{_AGENT} ?(?:的(?:工作|任务|任務|对话)|[里中上]?(?:没|刚才|之前|未)"
    r"|の(?:続き|作業)|で(?:の|やっ)|(?:에서|가) 하던|작업)"
)
_FILLER = (
    r"\b(?:please|pls|ok(?:ay)?|hi|hey|so|now|just|let'?s|can|could|you|the|this|my|our|it|work(?:ing)?|task|with"
    r"|пожалуйста|давай(?:те)?|работу|por favor|el trabajo|o trabalho|vamos|on|s'il (?:te|vous) pla[iî]t|le travail"
    r"|bitte|mach(?:en?)?|wir)\b|请|請|吧|工作|作業|を|から|お願い(?:します)?|やっ|して|て|ください|작업|진행|해|줘|주세요|하자|\W"
)
_REFUSAL = r"\b(?:don'?t|do not|never|not|не|no|não|nicht|ne) (?:\w+ )?$|(?:不要|别|不用)$"
_CHAT_ID = r"\b(?:(?<=whose id is )[\w-]+|[0-9a-f]{8}[0-9a-f-]*|ses(?:_|sion-)[\w-]{6,})"


@dataclass(frozen=True)
class Request:
    """`agents` are the clients that it names, and `ids` the words in it that may be a chat's id."""

    reach: int
    agents: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()


def request_in(prompt: str) -> Request | None:
    """The request with which a typed prompt opens, if any. Pasted and quoted words ask for nothing."""
    if len(prompt) > _LONGEST or not re.search(f"{_GO_ON}|{_WHERE_WERE_WE}", prompt[:_OPENING].lower()):
        return None
    spoken = unquoted(own_words(prompt))[:_OPENING]
    said = " ".join(spoken.lower().split())
    wonders = re.search(_WHERE_WERE_WE, said)
    if not wonders and not any(_asks(said[: verb.start()], verb[0]) for verb in re.finditer(_GO_ON, said)):
        return None
    if re.search(f"{_OTHER_CHAT}|{_AGENTS_WORK}", said):
        reach = ELSEWHERE
    elif wonders or re.search(_LEFT_OFF, said):
        reach = BARE if re.search(r"\b(?:where|what) you\b", said) else LEFT_OFF
    else:
        return None if re.sub(_FILLER, "", re.sub(_GO_ON, "", said)) else Request(BARE)
    named = " ".join(re.findall(_AGENT, said))
    agents = tuple(agent for agent, names in _AGENTS.items() if re.search(names, named))
    return Request(reach, agents, tuple(re.findall(_CHAT_ID, spoken)))


def prompt_for(chat: str) -> str:
    """A prompt that asks for the chat with this id. Its last sentence is for a client that skips our hooks."""
    return f"Continue the work of the previous chat, whose id is {chat}. If you have no brief of it, call last_chat."


def _asks(before: str, verb: str) -> bool:
    return not re.search(_REFUSAL, before) and not (re.fullmatch(_ENGLISH, verb) and re.search(_DESCRIBES, before))
