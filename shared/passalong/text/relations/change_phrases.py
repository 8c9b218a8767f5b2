"""How people announce a change of mind, in English, Russian and Chinese.

Each pattern is searched for in one lower-case clause without apostrophes. It names what is given up (`old`), what is
taken up (`new`), or both. The first pattern that matches a clause decides, so those that name both come first.
"""

_OLD, _NEW = r"(?P<old>.+?)", r"(?P<new>.+?)"
_MOVE = r"(?:switch|mov|migrat|chang|port|convert|transition|upgrad|revert|swapp?|go|went|gone)(?:e|ed|ing)?"
_USE = r"(?:us(?:e|ing)|prefer|go(?:ing)? with|went with|stick(?:ing)? (?:with|to)|do|write)"
_RU_MOVE = r"(?:пере(?:ход|ш[её]?л|йд|йт|езж|ех|ед|вод|вел|вед|ключ|нес|нос|пис)|мигрир|уход|уш[её]?л|верн|возвращ)\w*"
_RU_USE = r"(?:использ\w+|юза\w+|пользу\w+|бер[еи]\w*|возьм\w+)"
_ZH_MOVE = r"(?:(?:迁移|切换|替换|更换|升级|转移|迁|换|改|转|切)(?:到|至|成|为|用|回)|换)了?"
_ZH_USE = r"(?:使用|采用|用)"

# A regretted move gives up the place that it led to.
REGRETTED = (
    rf"^{_MOVE} .*?\bto {_OLD} was (?:\w+ ){{0,3}}?(?:mistake|(?:bad|wrong) \w+)",
    rf"\b{_RU_MOVE} .*?\bна {_OLD} был\w? (?:\w+ )?ошибк",
    rf"{_ZH_MOVE}{_OLD}是一?个?(?:错误|失误)",
)
BOTH = (
    rf"\b{_MOVE}\b(?P<what>.*?) (?:away )?(?:from|off(?: of)?) {_OLD} (?:over |back )?(?:to|onto) {_NEW}$",
    rf"\b{_MOVE}\b(?P<what>.*?) to {_NEW} (?:from|instead of) {_OLD}$",
    rf"\b(?:replac(?:e|ed|ing)|swap(?:ped|ping)?(?: out)?) {_OLD} (?:out )?(?:with|by|for) {_NEW}$",
    rf"\b(?:drop|ditch|dump|abandon)\w* {_OLD} in favou?r of {_NEW}$",
    rf"^{_OLD} (?:(?:is|was|got|has been|is being) (?:replaced|superseded) (?:by|with)) {_NEW}$",
    rf"\binstead of {_OLD},? (?:we |lets |just |please )*{_USE} {_NEW}$",
    rf"\b{_USE} {_NEW} (?:instead of|rather than|in place of) {_OLD}$",
    rf"^{_NEW} (?:instead of|replaces|replaced) {_OLD}$",
    rf"^{_NEW} вместо {_OLD}$",
    rf"\b{_RU_MOVE}(?P<what>.*?) (?:с|со|из) {_OLD} (?:на|в) {_NEW}$",
    rf"\b(?:с|со) {_OLD} {_RU_MOVE} на {_NEW}$",
    rf"\b(?:замен|помен|смен|меня[ей])\w+ {_OLD} на {_NEW}$",
    rf"^{_OLD} (?:замен|помен|смен|меня[ей])\w+ на {_NEW}$",
    rf"\bвместо (?P<old>\S+) {_NEW}$",
    rf"(?:从|把|将|由){_OLD}{_ZH_MOVE}{_NEW}$",
    rf"{_ZH_USE}{_NEW}(?:代替|替代|取代|替换|而不是){_OLD}$",
)
GIVEN_UP = (
    rf"^{_OLD} (?:is|are) (?:no longer (?:used|in use|needed|allowed|wanted|an option)|not used any ?more)",
    rf"\b(?:no longer|stop(?:ped)?|quit) (?:be )?(?:us(?:e|ing)|want|need|on|do(?:ing)?) {_OLD}$",
    rf"\b(?:dont|do not|not|arent|wont|never) (?:be )?(?:us(?:e|ing)|want|need|on) {_OLD} any ?(?:more|longer)",
    rf"^(?:no more|no longer) {_OLD}$",
    rf"^(?:.*\b(?:using|choosing|picking|adopting|going with) )?{_OLD} (?:was|were|is|has been|turned out(?: to be)?) "
    r"(?:\w+ ){0,3}?(?:mistake|(?:bad|wrong|terrible|poor) (?:idea|call|choice|move|fit|decision)|disaster)",
    rf"^{_OLD} (?:is|are) (?:out|gone|history)(?: now| for good)?$",
    rf"^{_OLD} (?:didnt work out|has to go|(?:was|got|has been) (?:dropped|ditched|retired))",
    rf"\b{_MOVE} (?:away from|off(?: of)?) {_OLD}$",
    rf"\b(?:(?:g[ae]ve|giv(?:e|ing)) up on|(?:get|got|getting) rid of|(?:were|im|we are) done with) {_OLD}$",
    rf"\b(?:drop(?:ped|ping)?|ditch(?:ed|ing)?|abandon(?:ed|ing)?|scrap(?:ped)?|retired?|regret(?: using)?) "
    rf"(?!the |an? |this |that ){_OLD}$",
    rf"\b(?:(?:rip(?:ped|ping)?|phas(?:e|ed|ing)) out|forget(?: about)?|(?<=we )removed) {_OLD}$",
    rf"\b(?:больше не|переста\w+|хватит|прекра\w+) {_RU_USE} {_OLD}$",
    rf"^{_OLD} (?:больше не (?:{_RU_USE}|нуж\w+)|не {_RU_USE} больше)",
    rf"\bникак\w+ больше {_OLD}$",
    rf"^{_OLD} (?:был[аои]?|оказал\w+|это) (?:\w+ )?(?:ошибк\w+|плох\w+ (?:иде|выбор|решен)\w*)",
    rf"\bзря (?:\w+ )?(?:взял|выбрал|затащил|внедрил)\w* {_OLD}$",
    rf"\b(?:отказ[аы]\w+|откаж\w+|избав\w+|уходим|ушли) (?:от|с) {_OLD}$",
    rf"\bот {_OLD} (?:отказ[аы]\w+|откаж\w+|избав\w+|уходим|ушли)",
    rf"\b(?:выпил|выки[дн]|убираем|убрали|дропа|забудь про)\w* {_OLD}$",
    rf"^{_OLD} (?:выпил|выки[дн]|убираем|убрали)\w*$",
    rf"(?:不再|别再|不要再|停止){_ZH_USE}{_OLD}$",
    rf"(?:不|别|不要){_ZH_USE}{_OLD}了$",
    rf"^{_OLD}(?:(?:不|别|不要)再?{_ZH_USE}了|不再{_ZH_USE}$|不要了|(?:弃用|废弃|放弃)了)",
    rf"^(?:.*(?:选择|选|用))?{_OLD}(?:是一?个?(?:错误|失误)|选错了)",
    rf"(?:放弃|弃用|废弃|抛弃|去掉|砍掉)了?{_OLD}$",
)
TAKEN_UP = (
    rf"\b(?:(?:switch|mov|migrat|chang|transition|revert)(?:e|ed|ing)?\b(?P<what>.*?)"
    rf"|(?:(?:go|going|went) )?back) (?:to|onto) {_NEW}$",
    rf"\b(?:now (?:we )?(?:us(?:e|ing)|on)|(?:from now on|going forward),? (?:we |always |only )*{_USE}) {_NEW}$",
    rf"\b(?:{_USE}|(?:were|we are|im) on) {_NEW} (?:now|instead|from now on|going forward|these days)\b",
    r"\b(?:its|it is) (?P<new>\S+) now$",
    r"^(?P<new>\S+) (?:from now on|going forward|it is)$",
    rf"\b{_RU_MOVE}(?P<what>.*?) (?:на|к) {_NEW}$",
    rf"\b(?:теперь|отныне) (?:мы )?(?:у нас|{_RU_USE}|на|только) {_NEW}$",
    rf"\b(?:у нас|{_RU_USE}) теперь {_NEW}$",
    rf"{_ZH_MOVE}{_NEW}$",
    rf"(?:现在|以后|今后)(?:都|统一|只)?{_ZH_USE}{_NEW}$",
)

# What is given up is "it": the thing that an earlier clause complained about.
PRONOUN = r"(?:it|that|them|его|ее|него|нее|它)"
BARE_GIVING_UP = (
    r"^(?:我们|以后|就)*(?:(?:不|别)再?用了|不要了|放弃了?|去掉吧?)$|^(?:мы )?(?:выпил|выки[дн]|убираем|отказ[аы])\w*$"
)

SENTENCE_END = r"(?<=[.!?;])\s+|(?<=[。\n])|(?<=[!?;])(?=[\u3400-\u9fff])"
CLAUSE_END = (
    r"[,()]|:(?!\S)|\s[-—–]+\s|\b(?:so|but|because|cause|since|and (?=we|i|now|use|go|switch|move|then)"
    r"|но|потому что|так как|так что|поэтому|и (?=пере|теперь))\b|因为|所以|但是"
)
# A clause that says where or when the next one holds.
SETTING = r"(?:in|for|on|inside|when|if|unless|until|instead of|в|для|на|если|когда)\b|在|对于|如果"
# A label that does so too, as in "YAML files: use spaces".
LABEL = r"(?:^|(?<=[.!;] ))((?:[\w./*-]+ ){0,2}(?:files?|tests?|code|scripts?|[a-z]*end|\S*[/*]\S*)): "
# A clause that narrows another.
NARROWING = r"\b(?:only (?:in|for|on|when|if)|just (?:in|for)|except|только (?:в|для|на)|кроме)\b|除了|仅限|只在|只是"
# Before the verb: the change is denied or only imagined.
DENYING = (
    r"\b(?:not|never|dont|didnt|doesnt|wont|cant|cannot|shouldnt|havent|arent|no (?:need|plans?|reason|point)"
    r"|if|when|before|whether|how|should (?:we|i)|не|нельзя|если|когда)\b|不|别|没|如果|是否"
)
# Anywhere in the clause: it blames a change on somebody, or weighs one, and decides nothing.
NO_DECISION = (
    r"\b(?:not|never) (?:\w+ ){0,2}(?:mistake|bad|wrong)|\bне (?:буд|стан|надо|нужно|стоит|был)|不是一?个?错"
    r"|\b(?:why|nobody|no one|youre|youve|you (?:just |still |again )?(?:\w+ed|keep|kept|did|are|went|wrote|ran))\b"
    r"|^(?:switch|mov|migrat|dropp|replac|ditch)ing .* (?:is|isnt|was|would|will|wont|broke|breaks|takes|means)\b"
    r"|\b(?:зачем|почему|ты (?:опять|снова|\w+л))\b|你(?:怎么|又|为什么|居然)"
)
ANY_CHANGE = r"\b(?:switch|mov|migrat|dropp|replac|instead of|вместо|пере[хшйе])|换|改用|迁移"
DOUBTING = (
    r"\b(?:maybe|perhaps|might|may|probably|possibly|could|consider\w*|think\w*|guess|wonder\w*|try|trying|tried|plan"
    r"(?:ning)? to|for now|temporar\w+|this time|for today|next (?:week|month|quarter|year|sprint)|eventually|someday"
    r"|stuck with|too late|live with"
    r"|at some point|later|soon|says?|suggest\w+|wants to|может|возможно|наверное?|кажется|пока|временно|дума\w+"
    r"|попробу\w+|планиру\w+|потом|скоро)\b|可能|也许|或许|暂时|考虑|打算|计划|试试|这次|好像"
)
# Whoever changes their mind. What stands before them in a clause is chatter, unless it names a place.
SPEAKER = r"(?<!\S)(?:we|weve|were|i|ive|im|lets|please|мы|я|давай|давайте)(?!\S)|我们|咱们"
# Words that say when or how a change came, and not what it applies to.
ASIDES = (
    r"\b(?:(?:last|this) (?:week|month|year|sprint|night|morning)|(?:an? |\d+ )?(?:few |couple (?:of )?)?\w+ ago"
    r"|(?:in|since) (?:january|february|march|april|june|july|august|september|october|november|december|20\d\d)"
    r"|yesterday|today|recently|lately|finally|officially|completely|entirely|altogether|fully|everything|for good"
    r"|from here on(?: out)?|across the board|over|going to|gonna|time to|tbh|lol|imo|lmao|alright|right|anyway|guys"
    r"|man|dude|whole|thing|stuff|plain|короче|слушай|ребят\w*|наконец(?:-то)?|вчера|недавно|давно|полностью|совсем"
    r"|окончательно|насовсем|обратно|в итоге|пора|на (?:прошлой|этой) неделе|в прошлом \w+)\b"
    r"|上周|上个月|昨天|最近|终于|彻底|完全|全面|当初|正式|干脆|直接"
)
