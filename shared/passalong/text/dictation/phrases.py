"""How people ask for something to be remembered, in English, Russian and Chinese, or in a language's table."""

import re
from functools import cache

from passalong.text.languages.language import Language

_COLON = r"\**(?: ?[:：]\**| [-—–]+ |—+)"
_END = r"[.!。！ \r]*$"


class Phrases:
    """One language's patterns, each compiled on first use.

    Only a sentence that holds one of the `cues`, which are split by "|", is searched for an order.
    `order` is the request itself ("please remember this rule for the team"). A colon, or `joiner` ("that"),
    leads from it to the statement, unless the statement matches `not_a_statement`. Without a statement,
    `pointer` ("this") refers to the sentences around it. `request` is a sentence that moves on to other work,
    and `task` a bare imperative, which does so only if it comes last and is not `standing`. An order counts for
    nothing after `reported` ("when the user says,"), nor does `share` after a `negation`.
    An `afterword` ("thx", ", now fix it") ends a statement within its last sentence. A few words may come before
    an order, unless they are `not_a_lead_in` but a task or an event ("on close, remember that ...").
    `everywhere` widens an order to every project; within the statement itself, only `all_of_mine` does.
    A `closing` order follows its statement in one sentence. A pattern that a language lacks matches nothing.
    """

    def __init__(self, order: str, joiner: str, cues: str = "", **patterns: str) -> None:
        patterns["order"] = f"(?P<order>{order})(?:(?P<colon>{_COLON})|{_END}|(?P<joiner>{joiner}))"
        self.cues, self.patterns = cues.split("|"), patterns
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = re.compile(self.patterns.get(name, "(?!)"), re.IGNORECASE)
        return self._compiled[name]


_ENGLISH_TASKS = (
    "fix|add|write|implement|refactor|update|create|show|explain|tell|continue|carry on|proceed|reply|respond"
    "|answer|confirm|acknowledge|say|help|look|review|find|list|summari[sz]e|rename|remove|delete"
)
_KEPT_THING = "(?:decision|rule|fact|preference|convention|lesson|gotcha|memory|note|thing|detail|polic[yi]e?)s?"
_COURTESY = "please|pl[sz]|thanks|thank you|thx"
_ABOUT = r"(?: (?:about|on|regarding|of)(?: [\w./-]+){1,4}?(?= ?:))?"
ENGLISH = Phrases(
    cues="remember|remeber|rember|remmeber|rmember|remembr|remmber|rememeber|remebmer|memori|memory:|to memory"
    "|your memory|team memory|shared memory|project memory|personal memory|term memory|a memory|passalong|a note"
    "|take note|mental note|note to self|this down:|the future|for future|for later|for next time|forget this"
    "|forget the following|decision:|decision for|decisions:|fact:|preference:|convention:|lesson:|gotcha:",
    order=r"(?:(?:please|pl[sz]|kindly|also|and|oh|ok|okay|btw|so|now|just|hey|important|from now on"
    r"|going forward|always"
    r"|great|good|yes|right|actually|finally|let['’]?s|(?:can|could|would|will) (?:you|u)"
    r"|k|yo|hi|cool|nice|alright|anyway|well|fyi|ps|thanks|make sure you|(?:just )?so you|use (?:passalong|memory) to"
    r"|(?:i(?: want| need|['’]d like) you|you need|make sure) to|you (?:should|must))[,:]? ){0,4}"
    r"(?:for (?:the |my |our |all |every |future )[\w ]{3,20}, (?:please )?)?"
    r"(?:(?:remember|remeber|rember|remmeber|rmember|remembr|remmber|rememeber|remebmer|memori[sz]e)"
    rf"(?: (?:th(?:is|ese)|the following)(?: [\w-]+){{0,3}}?| that| it"
    rf"| (?:one|an?)(?: \w+){{0,2}} {_KEPT_THING})??"
    r"|(?:save|add|store|commit|put|write|record|keep)(?: this| that| it| the following)?(?: \w+){0,2}"
    r" (?:to|in|into|as) (?:your |the |a |my |our )?"
    r"(?:(?:team |shared |project |personal |long-term )?memory|passalong)"
    r"|(?:save|add|store|create|make) a (?:new )?memory(?= that (?:we|i|our|my|the|this|all) | ?:)"
    rf"|(?:save|store|record|note|add) (?:this|these|the following|a)(?: [\w-]+){{0,2}} {_KEPT_THING}"
    r"(?<!note)(?<!rule)(?<!detail)(?<!thing)(?<!notes)(?<!rules)(?<!details)(?<!things)(?=(?: \w+){0,4} ?:)"
    r"|(?:(?:make a |take |save a )?note|save|store|keep)(?: of)?(?: this| that)?(?: in mind)?"
    r" for (?:the future|future \w+|next time|later)|for future reference|(?:make a|take) (?:mental )?note(?: of this)?"
    r"|(?:don['’]?t|do not|never) forget(?: this)? (?:for|in) (?:the future|future \w+|next time)"
    rf"|(?:note to self|update your memory|worth remembering"
    rf"|(?:write|note|jot) this down|(?:don['’]?t|do not|never) forget (?:this|the following)"
    rf"|(?:here['’]?s |here is )?(?:something|(?:\w+ ){{0,3}}{_KEPT_THING}) (?:else )?"
    r"(?:(?:(?:for|i want|i need|i['’]d like) you )?to remember|worth remembering))"
    r"(?=(?: for(?: \w+){1,3})? ?:))"
    rf"{_ABOUT}(?:,? \(?(?:{_COURTESY}|everywhere|globally|forever|permanently|too|going forward|from now on|for later"
    r"|(?:for )?next time|for future \w+|for (?:me|us|everyone|everybody)|(?:for|in|across|with|and share it with)"
    r"(?: [\w-]+){1,4}? (?:project|repo|repositor(?:y|ie)|team|teammate|colleague|memory|future|session|chat|agent)s?"
    r")\)?){0,3}",
    joiner=rf",? that,? (?!(?:{_COURTESY}|too|going forward|from now on|for(?: \w+){{1,4}})\W*$)"
    r"|(?:(?<=this)|(?<=reference)|(?<=future)|(?<=time)|(?<=projects))[,;] |(?<=/remember) "
    r"|,? (?=(?:we|i|our|my|always|never|this (?:project|repo))\b)"
    r"|, (?=all )|(?<=this) (?=the (?!next|same|way))",
    polite=r"please|\b(?:you|pl[sz]|kindly|u|the future|future sessions|next time)\b",
    afterword=rf", (?:{_COURTESY})\W*$| (?:pl[sz]|thx)\W*$"
    rf"|, (?:(?:and|ok|so) )?(?:now (?:please )?(?:{_ENGLISH_TASKS})|(?:now )?(?:can|could) you)\b",
    reported=r"\b(?:says?|said|types?|typed|writes?|wrote|reads|like|e\.g\.),? $|^(?:if|when) (?:the|a|some)",
    pointer=r"\b(?:this|that|it|these|following)\b",
    not_a_statement=r"(?:time|day|one|thing) |(?:\w+ ){1,2}(?:(?:we|i|you) (?:had|\w+ed|saw|wrote|made|found|did|hit)"
    r"|where|from (?:yesterday|last|earlier))\b|(?:this|it) is (?:just|only) "
    r"|(?:we|i|you)(?: (?:still|also|just))? (?:need|have|had|told|said|talked|discussed|asked|were|was|saw|did)\b"
    r"(?! (?:a|an|two|no) )|(?:and|but|then|please|ok|okay|thanks|because|it|now|how|when|what)\b(?! (?:we|you|is)\b)"
    r"|(?:\w+ ){1,3}you (?:gave|sent|showed)|(?:my|our)(?: \w+){1,2}[.!]*$|\w+(?: \w+)?\?",
    not_a_lead_in=rf"(?:if|when|once|on|at|in|after|before|while|else|otherwise|{_ENGLISH_TASKS})\b",
    not_an_order=r"\b(?:device|browser|computer|choice|password|login|checkbox|button|label|option)\b",
    request=rf"(?:(?:ok|okay|and|so),? )?(?:(?:now|next|then|for now|meanwhile|anyway|with that in mind),? "
    rf"(?:please |let['’]?s |go |(?:{_ENGLISH_TASKS}|run|build|make|do|check|start|get|deploy|commit|open|read)\b)"
    r"|(?:can|could|would) you |go ahead|let['’]s (?:get|start|move|continue|fix)|thank|thx)",
    task=rf"(?:(?:please|also|just),? )?(?:{_ENGLISH_TASKS}|do(?: not|n['’]?t) (?:use (?:\w+ )?memory|remember)"
    r"|make this chat|(?:start remembering|use memory) again)\b",
    standing=r"\b(?:always|never|every|each|whenever|when|before|after|if|only|all|any|new)\b",
    all_of_mine=r"(?<!not )\b(?:in|for|across) all (?:of )?my (?:project|repo|repositorie)s(?=[,:] I | I |[.!]?\s*$)"
    r"|\bI (?:prefer|like|want)\b[^.\n]{0,200}(?<!not) (?:in|for|across) (?:all projects|every project)[.!]?\s*$",
    everywhere=r"\b(?:everywhere|globally|(?:all|every|any|across)(?: of)?(?: my| our| the)? (?:project|repo))",
    team=r"\b(?:team|teammates|colleagues|everyone|everybody|shared memory)\b",
    share=r"\b(?:(?:remember|memori[sz]e|save|note|record|share|promote|publish)"
    r"(?: (?:this|that|it|these|them|the|my|our)(?: [\w-]+){0,3})?,? (?:for|with|to) (?:the |my |our |all )?"
    r"(?:whole |entire |rest of the )?(?:team|teammates|colleagues|everyone|everybody)(?![\w'’-]| (?:page|id|table))"
    r"|(?:save|add|store|put|promote|remember)(?: [\w-]+){0,3} (?:to|in|into|as) (?:the |our |a )?"
    r"(?:team|shared)(?:['’]s)? memory|make (?:this|that|the) (?:memory|note) shared)",
    before_share=r"(?:^|[,:;] |\b(?:please|pls|and|also|then|now|just|you|you to|let['’]s) )$",
    negation=r"\b(?:not|never|no|without|dont|did|do you|how|why|if|when)\b|n['’]t\b",
)

_RUSSIAN_TASKS = "исправь|почини|поправь|добавь|напиши|сделай|обнови|покажи|объясни|продолж|ответь|подтверди|проверь"
RUSSIAN = Phrases(
    cues="запомн|запмни|запонми|в память|в памяти|ую память|на будущее|запиши себе|решение:",
    order=r"(?:(?:пожалуйста|и|а|ещё|еще|кстати|также|да|ок|важно|просто|на будущее"
    r"|слушай|так|ну|короче|ладно|плиз),? ){0,4}"
    r"(?:(?:запомни|запмни|запонми)(?:те)?(?:-ка)?|(?:прошу|можешь|можете|нужно|надо) запомнить"
    r"|хочу,? чтобы (?:ты|вы) запомнил[аи]?"
    r"|(?:сохрани|запиши|добавь|занеси)(?:те)?(?: это| себе)? в (?:\w+ )?памят[ьи]"
    r"|(?:заметка|запиши|сохрани|учти|имей в виду)(?: себе)? на будущее|(?:на будущее|запиши себе)(?= ?:)"
    r"|(?:зафиксируй|сохрани|запиши)(?: это)?(?: \w+)? решение(?= ?:))"
    r"(?:,? (?:пожалуйста|пли?з|пж|это|себе|следующее|навсегда|везде|глобально|на будущее|вот что"
    r"|(?:это|эту|этот|эти|такое)(?: \w+){1,2}?|правило|решение|(?:для|во?) (?:вс\w+|команд\w+|наш\w+|этого)"
    r"(?: \w+){0,2}?)){0,4}",
    joiner=r",? что,? |,? (?=(?:мы|я|у нас|наш\w*|всегда|никогда|в этом проекте) )"
    r"|(?<=запомни), (?!как|где|пожалуйста|пли?з)",
    polite=r"пожалуйста|прошу|може|на будущее",
    afterword=rf", (?:пожалуйста|спасибо|плиз)\W*$|, (?:[аи] )?теперь (?:{_RUSSIAN_TASKS})\b",
    reported=r"(?:говорит|пишет|скажет|напишет|сказал|например),? $",
    pointer=r"запомни|\bэто\b",
    not_a_statement=r"(?:нужно|надо) (?:ещё|еще|сейчас|потом)|(?:и|а|потом|сначала) ",
    not_a_lead_in=rf"(?:если|когда|при|после|перед|по|в|на|иначе|{_RUSSIAN_TASKS})\b",
    not_an_order=r"устройств|браузер|кнопк",
    request=rf"(?:(?:а|и|ну),? )?(?:(?:теперь|сейчас|дальше|потом|затем|пока),? "
    rf"(?:давай|запусти|собери|{_RUSSIAN_TASKS})"
    r"|можешь|давай|спасибо)",
    task=rf"(?:пожалуйста,? )?(?:{_RUSSIAN_TASKS}|не используй память|не запоминай)",
    standing=r"всегда|никогда|кажд|перед|после|если|когда|только",
    all_of_mine=r"(?<!не )\b(?:во|для) всех моих (?:проект|репозитори)\w+(?=,? я |[.!]?\s*$)",
    everywhere=r"везде|глобально|(?:всех|любо\w+)(?: \w+)? (?:проект|репозитор)",
    team=r"команд[ыен]|коллег|общую память",
    share=r"(?:запомни|сохрани|запиши)(?:те)?(?:,? \w+){0,3},? для (?:всей |нашей )?(?:команды(?! [a-z_])|коллег)"
    r"|поделис?[ьт]\w*(?: \w+){0,3} с (?:\w+ )?(?:командой|коллегами)"
    r"|(?:сохрани|запиши|добавь)(?: \w+){0,3} в (?:командную|общую) память",
    before_share=r"(?:^|\W)$",
    negation=r"\b(?:не|нельзя|если|когда|как)\b",
)

CHINESE = Phrases(
    cues="记住|記住|记下|记一下|记忆|記憶|牢记|决定：|约定：|偏好：",
    order=r"(?:(?:另外|还有|对了|顺便|请你?|請|麻烦你?|[帮给]我|帮忙|你要|以后|务必|一定要"
    r"|[为给替](?:整个|我们)?团队|在?所有项目[中里]?都?要?)[，,]?){0,4}"
    r"(?:(?:记住|記住|牢记|记下来?|记一下)(?:(?:这|這|以下|下面)[^\W的]{0,3}(?:[^\W]{1,8}(?=[:：]))?|一点|一件事)??[哦啊哈吧]?"
    r"|这\w{1,2}你?(?:记一下|记下来|要记住)"
    r"|把(?:这|以下|下面)\w{0,4}(?:记住|记下来)|(?:记录|保存)(?:这个|以下|一下这个)(?:决定|约定|偏好)(?=[:：])"
    r"|(?:把这\w{0,4})?(?:保存|存|添加|加|写|记)[到入进](?:团队|共享|长期)?记忆[里中]?)"
    r"(?:[，,（(]?(?:适用于|对|用于)?(?:所有项目|全局|团队共享)(?:都?适用|通用)?[）)]?)?",
    joiner=r"[，,]|(?:(?<=[请請我要忙]记住)|(?<=[请烦]你记住))(?![这那了]|以下|下面)|(?<=請記住)|(?=我们|我(?:喜欢|习惯|偏好|不喜欢|一直)|本项目|这个项目|以后)",
    polite=r"[请請]",
    afterword=r"[，,](?:谢谢\W*$|(?:然后|现在|顺便)(?:帮我|\w{1,3}一下))",
    reported=r"(?:说|输入|比如|例如)[，,]$",
    pointer=r"[这這]|[请請]",
    not_a_statement=r"(?:要|先|把|去|别忘|密码|我$|我的选择|用户|登录)",
    not_a_lead_in=r"如果|当|否则|.*[时后前]",
    not_an_order=r"设备|密码|按钮",
    request=r"(?:现在|接下来|然后|下面)[，,]?(?:请|帮|把|先|来|去|开始|继续|修|写)|帮我|谢谢|你能|能不能",
    task=r"请?(?:修复|修一下|继续|回复|解释|看看|看一下|不要使用记忆)",
    standing=r"总是|永远|每次|之前|之后|如果|一律|必须|先|时|完",
    all_of_mine=r"(?<!不是)(?<!不是在)我的?所有的?(?:项目|仓库)[里中]?都",
    everywhere=r"(?:所有|全部|每个|任何)的?(?:项目|仓库)|全局",
    team=r"团队|同事|共享",
    share=r"[为给替](?:整个|我们)?团队(?:记|保存)|(?:分享|共享|同步)[给到](?:整个|我们)?(?:团队|同事)|[和与跟]团队(?:分享|共享)"
    r"|[到入进](?:团队|共享)记忆|记住\W?团队共享",
    before_share=r"",
    negation=r"[不别勿]|无需|如果|怎么|如何",
)

LANGUAGES = (ENGLISH, RUSSIAN, CHINESE)


@cache
def phrases_from(language: Language) -> Phrases:
    """The patterns of a language that is a table."""
    gap, edge = "[ '’-]?", r"\b" if language.spaced else ""
    after = language.pattern(language.remember_after, gap)
    privacy_commands = ",".join((*language.exact.values(), *language.lifts.values()))
    return Phrases(
        order=language.pattern(language.remember, gap),
        joiner=rf",? ?\b{language.pattern(language.that, gap)}(?:(?<=['’])| )",
        pointer=language.pattern(language.this, gap),
        closing=f"{language.pattern(language.statement_ends, gap)}(?P<order>{after}){_END}",
        not_a_statement=language.pattern(language.reminders, gap) + edge,
        reported=edge + language.pattern(language.mentions, gap) + edge,
        not_a_lead_in=f"(?!{language.pattern(language.fillers, gap)}, ?$)",
        task=language.pattern(privacy_commands, gap),
        request=language.pattern(language.moves_on, gap) + edge,
    )
