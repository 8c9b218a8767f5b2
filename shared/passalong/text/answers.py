"""Whether a user's answer agrees to a part of the agent's reply. It must say so: doubt means no."""

import re

from passalong.core import words
from passalong.text import options

ASKED = re.compile(r"(?:[^\n.!?。！？]|[.!?](?=\S))+[?？]")
LONGEST_CHOICE = 60

_ANSWER_READ = 300
_DECLINES = re.compile(
    r"(?i)\W*(?:no(?:pe|t)?|nah|never|neither|none|don'?t|do not|stop|wait|cancel|skip|wrong"
    r"|meh|idk|dunno|i don'?t know|(?:maybe )?later(?=\W*$|,)|unrelated|off topic"
    r"|нет|не|стоп|não|nein|non)\b"
    r"(?! (?:problem|worries|objection))|\W*(?:不|别|算了|いいえ|いや|やめ|아니)"
)
_CHORE = (
    r"(?:commit|push|merge|(?:open|create|make|raise) (?:an? |the )?(?:pr|pull request)|(?:re-?)?run (?:the )?tests)"
    r"(?: (?:it|this|that|them|these|the|changes|now|up|too|branch|to main|pls|please))*"
)
_OFFERS_A_CHORE = re.compile(
    rf"(?i)(?:\b(?:me to|(?:shall|should|can|may) i|ready to|ok to)|^\W*) ?{_CHORE}(?:,? (?:and|or) {_CHORE})?\W*$"
    r"|\banything (?:else|you|more)\b"
)
_THANKS_OR_A_CHORE = re.compile(rf"(?i)(?:\W*(?:thanks|thank you|thx|ty|cheers|and|now|{_CHORE})\b)+\W*")
_YES = (
    r"(?:ye+[sph]*|yea|yeah(?! right)|ya|yah|yup|sure|agreed?|i agree|approved?|lgtm"
    r"|sgtm|wfm|ofc|of course|makes sense|(?:sounds|looks) (?:good|great|right|fine)|good (?:idea|call|plan)"
    r"|(?:that )?works for me|that works|that'?s (?:fine|right|good)|fine by me|no (?:problem|objections?)|please do"
    r"|go (?:ahead|for it|on)|proceed|go(?=\W*$)|(?:y?o?ur) (?:pick|call|rec\w*)|as you (?:suggest|recommend)\w*"
    r"|(?:do|add|apply|implement|use|set|make|ship|build|try|switch to|(?:go|going) with)"
    r" (?:it|that|this|so|them|both|all)"
    r"|да|ага|давай|согласен|согласна|делай|s[ií]|sim|dale|claro|vale|de acuerdo|pode|oui|d'accord|vas-y|ja|genau"
    r"|einverstanden|mach das|passt)\b|\+1|👍|✅"
    r"|(?:好|可以|行|对|對|네|응)[的啊吧]?\b|是的|同意|就这|没问题|はい|うん|お願い|それで|いいです|了解|좋"
)
# These also open a sentence about something else, so they agree only in a clause of their own.
_OK = (
    r"(?:y|ok(?:ay|ey)?|kk?|alright|fine|cool|good|great|nice|perfect|right|correct|exactly|absolutely|definitely|deal"
    r"|why not|pls|please|ок|окей|хорошо|ладно|отлично)\b"
)
_FILLER = r"(?:hm+|um+|oh|ah|well|so|then|just|let'?s|pls|please|thanks|thx)\b"
_AGREES = re.compile(
    rf"(?i)(?:[\s,.!]*(?:{_FILLER}|{_OK}))*?[\s,.!]*"
    rf"(?:{_YES}|{_OK}(?=\s*(?:$|[^\w\s]|(?:but|and|then|thanks|thx|но)\b(?![^.]*\?))))"
)
_BACKS_OUT = re.compile(
    r"(?i)[^.\n]{0,24}?\b(?:(?:no|(?<!why )not|nope|nah|нет|later)(?=\s*(?:$|[,.!]))"
    r"|not (?:now|yet|today|sure|really|that|this)"
    r"|don'?t think|(?:let me|lemme|i'?ll) (?:think|ask|check)|hold o(?:ff|n)|never ?mind|nvm|wait(?! for)|no thanks"
    r"|(?:rather|let'?s) not|leave it|skip (?:it|that)|не сейчас|не надо)\b|.{0,6}(?:不行|不好|不要|先不|算了|不对)"
)
_TAKES_UP = re.compile(
    r"(?i)\W*(?:(?:ok|okay)\W+)?(?:let'?s )?(?:use|go with|do|switch to|keep|add)\b([^,.\n]+)"
    r"|([^,.\n]+) (?:it is|(?:is|are) (?:fine|good|ok))\b"
)
_TAKES_ALL = re.compile(r"(?i)(?<!not )\b(?:both|all)(?: of them| three)?\s*(?:$|[,.!])")
_PROPOSES = re.compile(
    r"(?i)[?？]|\b(?:suggest|recommend|propos|plan\b|option|(?:we|i) should|could|would|let'?s|i'?d\b|i'?ll\b"
    r"|(?:i|we) (?:can|will)|better|best\b|if you (?:want|like|agree)|your call|either|next steps?|going forward"
    r"|from now on|say the word|you prefer|(?<!you )(?<!it )should (?!now|work)"
    r"|предлаг|рекоменд|совету|можно|лучше|вариант|sugier|sugiro|recom[ie]|propon|propo[ns]|sugg[eè]r|schlage|empfehl)"
    r"|建议|建議|推荐|方案|可以|提案|おすすめ|推奨|제안|추천"
)
_OFFERS_MORE = re.compile(r"(?i)\b(?:me to|(?:shall|should) i) also\b")
_REPORTS = re.compile(
    r"(?i)\W*(?:all |i(?:'ve| have)? |\w+ (?:is )?(?=done|finished|complete))?(?:done|fixed|finished|completed?|added"
    r"|implemented|updated|moved|removed|renamed|refactored|created|changed|pushed|committed|готово|сделал|исправил)\b"
    r"|\W*(?:已|完成|summary\b|here'?s what (?:i |was )?(?:changed|did)|(?:all |the )?tests (?:now )?pass)"
)


def declines(answer: str) -> bool:
    """Whether an answer opens by refusing, shrugging or turning to another subject."""
    return bool(_DECLINES.match(answer))


def offered(reply: str) -> str:
    """The part of a reply that can be agreed to: nothing if it proposes nothing, and no report of work done."""
    cue, found = _PROPOSES.search(reply), options.lists(reply)
    rivals = [listed for listed in found if options.are_rivals(reply, listed)]
    if not cue:
        return reply if rivals or (found and not _REPORTS.match(reply)) else ""
    if not _REPORTS.match(reply) and not _OFFERS_MORE.search(reply[-_ANSWER_READ:]):
        return reply
    before = reply[: cue.start()]
    paragraphs = [gap.end() for gap in re.finditer(r"\n\s*\n", before)]
    start = max((gap.end() for gap in re.finditer(r"[.!]\s+|[\n。]", before)), default=0)
    # A proposal may begin in the paragraph before its question, unless that one lists what was done.
    start = next((place for place in paragraphs[-2:] if not re.match(r"[-*#|\d]", reply[place:])), start)
    return reply[min(start, rivals[0][0].start) if rivals else start :]


def agrees(answer: str, proposal: str) -> bool:
    """Whether an answer says yes and does not back out, or takes up the proposal's own words."""
    answer = answer[:_ANSWER_READ]
    if yes := _AGREES.match(answer):
        return not _BACKS_OUT.match(answer, yes.end()) and not answer.startswith(("?", "？"), yes.end())
    if declines(answer) or ASKED.fullmatch(answer):
        return False
    terms = set(words.key_terms(proposal))
    if taken := _TAKES_UP.match(answer):
        named = set(words.key_terms(taken[1] or taken[2]))
        return bool(named) and 2 * len(named & terms) >= len(named)
    return bool(words.key_terms(answer)) and terms.issuperset(words.key_terms(answer))


def approves(reply: str, spans: list[tuple[int, int]], answer: str) -> bool:
    """Whether an answer agrees to these parts of a reply. Among rivals, a mere yes takes only the recommended one."""
    found, quoted = options.lists(reply), " ".join(reply[start:end] for start, end in spans)
    touched = options.within(found, spans)
    if chosen := options.picked(found, answer):
        return any(one in touched if touched else _speaks_of(quoted, one) for one in chosen)
    if approves_only_a_chore(reply, answer) or any(options.is_left_out(one, answer) for one in touched):
        return False
    rivals = next(
        (listed for listed in found if options.are_rivals(reply, listed) and set(listed) & set(touched)), None
    )
    if rivals and not _TAKES_ALL.search(answer[:LONGEST_CHOICE]):
        favoured = options.recommended(reply, rivals)
        said = set(words.key_terms(answer[:_ANSWER_READ])).difference(words.key_terms(quoted))
        others = (one for one in rivals if one not in favoured)
        if any(
            options.is_named(one, answer) or said & set(words.key_terms(reply[one.start : one.end])) for one in others
        ):
            return False
        return bool(set(favoured) & set(touched)) and agrees(answer, quoted)
    return agrees(answer, quoted) or _answers_either_or(reply, spans, answer)


def is_passed_over(reply: str, spans: list[tuple[int, int]], answer: str) -> bool:
    """Whether these parts of a reply lie only in other options than those that the answer picks."""
    found = options.lists(reply)
    chosen, touched = options.picked(found, answer), options.within(found, spans)
    return bool(chosen and touched) and set(chosen).isdisjoint(touched)


def approves_only_a_chore(reply: str, answer: str) -> bool:
    """Whether an answer only thanks, or agrees to commit, push or the like. That says nothing of a report's lines."""
    asked = ASKED.findall(reply)
    only_offers = asked and all(map(_OFFERS_A_CHORE.search, asked))
    return len(answer) <= LONGEST_CHOICE and bool(only_offers or _THANKS_OR_A_CHORE.fullmatch(answer))


def _speaks_of(quoted: str, option: options.Option) -> bool:
    return options.is_named(option, quoted) or len(set(words.key_terms(quoted)) & set(words.key_terms(option.line))) > 1


def _answers_either_or(reply: str, spans: list[tuple[int, int]], answer: str) -> bool:
    """Whether the quotation is in a question "X or Y?" that the answer settles. It is kept whole, with the answer."""
    asked = next((one[0] for one in ASKED.finditer(reply) if one.start() <= spans[0][0] < one.end()), "")
    return " or " in asked and (options.is_label(answer) or agrees(answer, asked))
