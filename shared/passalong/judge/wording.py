"""What "plainly stated" means: the wording that announces a lasting rule, and the wording that rules one out.

English, Russian and Chinese are covered. Wording alone keeps nothing: it lowers the score that a sentence needs.
"""

import re

from passalong.judge.word_classes import CLASSES


def _any(*patterns: str) -> re.Pattern[str]:
    """Matches any pattern as whole words. Chinese has no spaces, so there it matches anywhere."""
    return re.compile(rf"(?<![a-zа-яё'])(?:{'|'.join(patterns)})(?:(?<![a-zа-яё])|(?![a-zа-яё]))")


_WE = r"we(?:'ve|'re|'ll| have| are| will)?(?: (?:only|just|still|all|now|also|already|actually|mostly|going to))*"
_DONT = r"(?:don'?t|do not)"
# A name follows, rather than a word that points at something in this chat.
_NAMED = (
    r"(?! (?:it|that|this|these|those|them|your|an?|option|approach|plan|main|master|another|\d+|[a-d]"
    r"|the (?:first|second|third|last|next|other|same|new|old)|(?:sub)?agents?|my|our)\b) [^\s@]\S*"
)
_TOOL = rf"(?:{CLASSES['tool'].replace(' ', '|')})"
_PART = (
    r"(?:front-?end|back-?end|ui|api|server|client|mobile|desktop|web|side|tests?|docs|readme|css|styles?|types|code"
    r"|comments|files?|folder|page|function|changes?|diff|plan|review|read|bug|report|fix|dev|staging|prod|local"
    r"|\S+/\S*|\S+\.[a-z]{1,4})"
)
# Where an order can begin.
_OPENING = r"(?:^|(?<=[,;:—-] ))(?:(?:and|but|so|also|please|pls|just|simply|ok|no) )*"

CHANGE_OF_MIND = _any(
    rf"{_WE} (?:switched|moved|migrated|switching|moving|migrating) (?:over |back |away )?(?:to|from|off){_NAMED}",
    rf"{_WE} (?:dropped|dropping|ditched|ditching|retired|retiring|deprecated|archived|abandoned|replaced){_NAMED}",
    rf"{_WE} (?:no longer|stopped) (?:use|using|support|supporting|deploy|run|ship){_NAMED}",
    rf"we(?:'re not| are not| aren'?t| {_DONT}) (?:use|using|support){_NAMED}.{{0,40}} any ?more",
    rf"we {_DONT} (?!(?:use|need|have|get|see|know|want|care)\b)\w+(?: (?!it|that|this|the)\w+){{0,2}} any ?more",
    rf"(?:it'?s|it is) {_TOOL} now|(?:is|are) (?:\S+ ){{1,2}}now, not{_NAMED}",
    rf"{_OPENING}(?:moving|switching|migrating) (?:away )?from \S+(?: \S+)? to{_NAMED}",
    rf"(?<!that )(?<!this )(?!that|this|it )\w+ was a (?:mistake|bad idea)\b.{{1,30}} (?:to|use|with){_NAMED}",
    rf"{_OPENING}(?:switch|migrate|move) (?:from \S+ )?to {_TOOL}|{_TOOL} was a mistake",
    r"(?:мы )?(?:перешли|переходим|переезжаем|переехали) (?:с \S+ )?на [a-z]\S+|больше не используем|отказались от",
    r"不再(?:使)?用|(?:我们|我們).{0,12}(?:改用|迁移到|遷移到)",
)

RULE = _any(
    rf"{_WE} (?:use|rely on|adopt|standardi[sz]ed?|stick (?:to|with)|sticking (?:to|with)|going with|go with){_NAMED}",
    rf"{_WE} (?:decided|chose|picked|settled|agreed)|(?:decided|settled) (?:on|against)|decision:|final answer",
    rf"we (?:should |must )?(?:always|never)|we {_DONT} (?:use|allow|do|support|ever)(?! (?:it|that|this)\b)",
    r"we'?re on(?! (?:step|page|line|phase|task|track)\b)|we do everywhere",
    rf"{_OPENING}(?:always|never(?! mind)|{_DONT} (?:ever|use|you dare)|whenever|every time you|when i say)",
    rf"let'?s (?:use|adopt|standardi[sz]e on|(?:migrate|switch) to|stick (?:to|with)){_NAMED}",
    r"(?:should|must) (?:always|never)|from (?:now|here) on|going forward|^in (?:the )?future|as a rule|change of plan",
    r"^in (?:this|our) (?:repo|project|codebase)|^no \w+ in this (?:repo|project|codebase)",
    r"(?:in|for|across|on) (?:all(?: of)?(?: my| our)?|every) (?:repo|project)s?",
    r"(?:our|house|team|make (?:that|this|it) (?:an? |the )?) ?(?:rule|convention|policy|standard)",
    r"(?:rule|convention|policy):|source of truth|by design|on purpose|(?:preferred|standard) (?:approach|way)",
    r"(?:is|are) (?:banned|forbidden|not allowed)|^(?:\S+ ){1,3}only,? (?:btw|fyi|here)[.!]*$",
    rf"^(?:\S+ ){{0,2}}(?:{_TOOL}|merges?|rebase|imports|exports) only[.!]*$|^strictly (?:\S+ ){{1,3}}only",
    rf"{_OPENING}use{_NAMED}.{{0,40}}(?:, not|everywhere|throughout|for (?:all|every))",
    r"(?:every|all|any) (?:\S+ ){1,5}(?:must|has to|have to)|(?:^|also )(?:every|each) (?!of )(?:\S+ ){1,4}needs",
    r"(?:name|spell) (?:everything|all)",
    r"(?:must|should|needs? to|has to) (?:\S+ ){1,3}(?:for|on|across) (?:all|any|every)",
    r"(?:should|must) (?:\S+ ){1,8}before (?:you |we |every )?(?:commit|push|merg|releas|deploy)\w*",
    r"i (?:told|asked) you (?:not )?to \w+|i (?:\w+ly )?(?:value|like to)",
    rf"we (?:\w+ly )?(?:prefer|follow|only){_NAMED}|{_OPENING}(?:use|{_DONT} use) {_TOOL}",
    r"(?:the|our) (?:core |main |whole )?(?:principle|philosophy|idea is)|(?:backwards?|legacy) compat\w+",
    rf"i (?:\w+ly )?(?:\w+ing )?(?:prefer|hate|always|can'?t stand|{_DONT} like){_NAMED}|i(?:'d| would)? rather use",
    r"remember(?: that|,|:| we| i)|keep in mind|heads up|^careful|^note that",
    r"the hard way|gotcha|watch out|beware|remind you",
    r"undocumented|not in (?:the|their) (?:docs|manual)|known (?:quirk|limitation)",
    r"всегда|никогда|впредь|отныне|решили|договорились|у нас (?:в проекте|принято)|во всех проектах|учти|имей в виду",
    r"предпочитаю|я же просил|(?:пиши|отвечай) мне|запрещ\w+",
    r"以后|以後都|今后|一律|(?:我们|我們)(?:决定|決定)|定下来|我们项目|我們專案|约定|这个坑|永远|禁止",
)

# As often a request or a report as a rule.
HINT = _any(
    rf"we (?:\w+ly )?(?:{_DONT}|want|should|ought|can|must|need|keep)|we(?:'re| are) (?:not|going to)",
    r"always|never|every|everywhere|throughout|must|has to|have to|should|supposed to|in general",
    r"no longer|changed my mind",
    r"standard|consistent|compatible|by default|the goal|no need|rather than|and not|(?<=, )not|i use",
    rf"{_OPENING}(?:use|run|{_DONT}|stop)|instead|otherwise|note|btw|fyi|automatically|i like",
    r"silently|go(?:es)? through|(?:lives?|belongs?) in|are \w+ed (?:by|in|as|with|from)|\w+s use|храним|используем",
    r"у нас|мы|только|все|нельзя|вместо|我们|我們|统一|都|只|必须|不要|不用",
)

# Work to do, or talk about something that is on the screen. Only a rule's wording outweighs this.
AT_HAND = _any(
    r"^(?:(?:ok|okay|yes|and|also|now|then|please|pls|let'?s),? )*(?:create|add|fix|update|implement|commit"
    r"|address|check|review|research|investigate|read|look|try|test|make sure|i'd like|i would like|i want you)",
    r"these|those|(?:that|this)(?: is|'s) (?:\w+ )?(?:not|wrong)|already|again|still",
)

# The sentence wonders, or limits itself to the task at hand.
PASSING = _any(
    r"for now|right now|(?:for|at) the moment|this time|this once|today|tonight|tomorrow|temporar\w+|yet|meanwhile",
    r"(?:for|in|on|during) (?:this|the) (?:one|task|pr|run|step|session|chat|ticket|change|plan|refactor)",
    # "Frontend only" says how far this task goes.
    rf"^(?:(?:yeah|yes|no|ok|and|but|the|this|that|just|do|in|on|for),? )*(?:{_PART} ){{1,2}}only(?: \w+)?[.!]*$",
    r"i always (?:forget|mess|mix)|we \w+ed .{0,40}by (?:accident|mistake)",
    r"can we|can you confirm|does(?:n't)? (?:that|this) mean",
    r"maybe|perhaps|might|not sure|wonder\w*|what if|thinking (?:about|of)|considering|i thought",
    r"пока что|сегодня|завтра|временно|на этот раз|может быть|这次|這次|暂时|暫時|今天|也许|要不要",
)

# Drawn boxes, a table's row, a command, or a reviewer's finding with its severity or its line number.
_MACHINE = re.compile(r"[│┃├└⎿❯➜]|^[|#/@]|^\W*(?:high|medium|low|p\d)\W*:|\blines? \d|\.\w+:\d")

QUESTION = re.compile(
    r"(?:[?？][!?)]*|吗|嗎|呢)$"
    r"|^(?:(?:and|so|but|also),? )?(?:why|how|what|is|are|does|(?:do|can|could|should|shall) (?:we|you|i))\b"
)

_WORK = r"(?:fix|redo|rerun|run|update|rewrite|remove|add|write|rip out|start with|check|make|move|look at)"
# A clause that turns from the rule to the work at hand.
REQUEST = _any(
    rf"(?:(?:and|so|ok|oh|also|please|pls) )*(?:(?:now|anyway) (?:please )?{_WORK}|can you|could you|go ahead|why)",
    r"(?:(?:and|so|also|please|pls) )*(?:fix|redo|rerun|rip out|start with) (?:the|it|that|this|them)",
    r"а теперь|почини|поправь|帮我|幫我|你先",
)
# A clause that is whole without the one before it.
SUBJECT = _any(r"we|we're|we've|i|мы|у нас|我们|我們")
CONDITION = _any(r"if|when|whenever|unless|before|after|every time|once|если|когда|如果|的话|时")

POINTS_BACK = _any(
    r"that|those|these|it|its|it's|they|them|so|which|same|because|otherwise|instead|except|unless|but|goes for",
    r"this (?:is|goes|applies|means|needs)|make (?:that|this|it)|the (?:latter|former)|in (?:that|those) cases?",
    r"это|он[аио]?|его|е[её]|их|поэтому|так что|иначе|потому|кроме|它|所以|否则|不然|因此|这样|这条|这是|除非",
)


def strength(bare: str) -> str:
    """The strongest kind of wording in a sentence: change, rule, task, hint or none."""
    kinds = (("change", CHANGE_OF_MIND), ("rule", RULE), ("task", AT_HAND), ("hint", HINT))
    return next((name for name, pattern in kinds if pattern.search(bare)), "none")


def rules_out(bare: str) -> bool:
    """Whether a sentence asks, wonders, holds only for a while, or is a line of code or of a table."""
    return bool(QUESTION.search(bare) or PASSING.search(bare) or _MACHINE.search(bare))
