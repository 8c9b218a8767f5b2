"""The wordings of requests about memories, as one regular expression a line, in lower case."""

FORGET, RESTORE, LIST, UNDO = "forget", "restore", "list", "undo"
ORDINALS = ("first", "second", "third", "fourth", "fifth")

# A prompt with none of these holds no request, and a short one with none of the second kind is no reaction.
CUES = (
    "forget",
    "memor",
    "remember",
    "unlearn",
    "take back",
    "thing you",
    "what you",
    "what u ",
    "i said",
    "i told",
    "забуд",
    "памят",
    "воспомин",
    "запомн",
    "忘",
    "记忆",
    "关于",
    "olvid",
    "recuerd",
    "esque",
    "vergiss",
    "erinner",
    "oublie",
    "souvenir",
    "記憶",
    "잊어",
    "기억",
)
REACTION_CUES = (
    "wrong",
    "correct",
    "right",
    "true",
    "forget",
    "withdraw",
    "undo",
    "restore",
    "back",
    "save",
    "remember",
    "memory",
    "rule",
    "это не",
    "верни",
    "不对",
    "记错",
    "恢复",
)

# "Forget what I said about this" and "erase that message from your memory" are privacy commands.
_NO_TOPIC = (
    r"(?!(?:this|that|it|these|those|everything|anything|all|me|это|этом|этого)\b(?! \w)"
    r"|(?:this|our|the|my) (?:project|repo|repository|codebase)\b(?! (?!and)\w)"
    r"|(?:this|that|our|the|my) (?:whole |entire )?(?:chat|conversation|above)\b(?! (?!from)\w)"
    r"|(?:this|that|(?:the|my) (?:last|previous)) (?:session|message|prompt|turn)\b(?! (?!from)\w))"
)

_PLACE = rf"(?:the )?(?:(?:number |#)?[1-5](?:st|nd|rd|th)?|{'|'.join(ORDINALS)})(?: one)?"

# <drop> and the like stand for these. Each of the first three is a request's subject.
PARTS = {
    "topic": _NO_TOPIC + r"([^\n,;!?，。；！？]{1,80}?)",
    "id": r"`?((?=[a-f]*\d)[0-9a-f]{4,16}|[a-f]{8})`?",
    "place": rf"({_PLACE}(?:(?:,? and| &|,) {_PLACE}){{0,4}}|(?:all|both)(?: of them)?|them all)",
    "drop": "(?:forget|undo|delete|remove|erase|drop|discard|withdraw|retract|scrap|unsave|get rid of|take back)",
    "that": "(?:that|this|the|your|the last|that last|the latest|your last|last|the previous)(?: new| saved| wrong)?",
    "said": "(?:said|told (?:you|u|ya)|wrote|mentioned|decided|asked you to remember|told you to remember)",
    "kept": "(?:remember|remembered|saved|stored|memori[sz]ed|noted|learned|learnt)",
    "not a rule": "(?:that|this)(?:(?:'?s| is| was) not| isn'?t| wasn'?t) a rule",
    "about": "(?:about|abt|regarding|concerning|re)",
    "удали": "(?:забудь|удали|отмени|сотри|убери)(?:те)?",
    "про": "(?:про|об?|насчет|по поводу)",
    "删": "(?:忘掉|忘记|忘了|删除|删掉|撤销|撤回)",
}

REQUESTS = {
    FORGET: """
        (forget|unlearn|take back) (about )?(wh?at|whatever|everything|anything|all|(the|that) (thing|stuff|bit|part))( that)? (i|we)('ve| have)? <said>( earlier| before| yesterday| last week)? (<about>|on) <topic>
        (scratch|scrap|strike|erase|delete|retract|withdraw) (what|everything) i (said|told you)( earlier| before)? <about> <topic>
        <drop> (what|everything|anything|whatever) you('ve| have)? <kept> <about> <topic>
        <drop> (<that> |my |any |all |all the )?memor(y|ies) (<about>|that says|saying) <topic>
        forget (the|my|our|that) (rule|decision|preference|convention) <about> <topic>
        (forget( about)?|unlearn|stop remembering) (the|my|our|that) <topic> (rule|preference|convention)
        <drop> (?!(this|that|it|these|those|all|every\\w*|any\\w*|what\\w*|our|my)\\b)<topic> from your memory
        forget that i (said|told you)( that)? (?!that\\b|about\\b)<topic>
        <drop> (the )?memory (id )?<id>
        forget (id )?<id>
        <drop> <that> memory( you( just)? (<kept>|made|added|created))?
        <drop> (what|the thing) you( just)? (remembered|memori[sz]ed)
        forget what you( just)? <kept>(?<!remember)(?<!learned)(?<!learnt)
        (forget|undo|withdraw) (that|the|my) <topic> memory
        (that|this|the last) memory('s| is| was) (wrong|incorrect|not right|not true|outdated|a mistake)
        you (shouldn'?t|should not) have remembered (that|this|it)
        забудь(те)?,? (то, |все, |то |все )?что (я|мы) (тебе |раньше )?(говорил|сказал|писал|решил)[аи]? <про> <topic>
        <удали> (из памяти (все |запись )?|воспоминание )<про> <topic>
        <удали> (это |последнее )воспоминание
        <удали>,? (то, |то )?что ты (сейчас |только что )?запомнила?
        <删>我(之前|以前)?(说过?的)?关于<topic>(的话|的事|的内容|的记忆|说的话?)?
        <删>关于<topic>的记忆
        <删>(刚才)?(那条|这条|那个|这个|上一条|刚才的)记忆
        把(刚才)?(那条|这条|那个|这个)记忆<删>
        olvida lo que (te )?(dije|he dicho) (sobre|de|acerca de) <topic>
        (borra|elimina|olvida|deshaz) (ese|este) recuerdo
        esque(ce|ça|ca) o que (eu )?(te )?(disse|falei) sobre <topic>
        (apag|exclu|esque[cç])[aei] (essa|esta) memória
        vergiss,? was ich (dir )?(ue?ber|zu) <topic> gesagt habe?
        (loe?sche?|vergiss) (diese|die letzte) erinnerung
        oublie ce que (j'ai|je t'ai) dit (sur|à propos d[eu]|au sujet d[eu]) <topic>
        (supprime|efface|oublie|annule) ce souvenir
        <topic>について(私が)?(言った|話した)ことは?を?忘れて(ください)?
        (その|今の)記憶[をは](消して|削除して|取り消して)(ください)?
        <topic>에 대해 (내가 )?(말한|한) (것|거|건|말)[은을]? 잊어 ?(줘|주세요)?
        (그|방금) 기억[은을]? (지워|삭제해|취소해) ?(줘|주세요)?
    """,  # noqa: E501
    RESTORE: """
        (restore|bring back) (<that> |my )?memory <about> <topic>
        (restore|bring back) (the )?memory (id )?<id>
        (restore|bring back|unforget) <that> memory
        (bring|put) <that> memory back
        (верни|восстанови)(те)? (это |последнее )?воспоминание
        恢复(刚才)?(那条|这条|那个|这个)记忆
    """,
    LIST: """
        what (do (you|u) remember|is remembered|have you remembered) (here|(about|for|in) this (project|repo))
        (list|show)( me)? (your|my) memories
    """,
}

# These may be about the work, as "remove the shared memory" is.
LOOSE_REQUESTS = {
    FORGET: """
        <drop> (the|that|my) <topic> memory
        (the|that|your) <topic> memory (is|was) (wrong|incorrect|outdated|stale|out of date)
        (erase|delete|remove|wipe) (what|everything|all) (you|u) know <about> <topic>
        forget (everything|all|anything) <about> <topic>
        forget (about )?(the|that) <topic> (thing|stuff|decision)
        forget that (we|i) (use|prefer|like|hate) <topic>
    """,
}

# These count only as a whole prompt.
REACTIONS = {
    FORGET: """
        (that|this)('?s| is| was) (wrong|incorrect|not right|not true|not correct)([,.!]? (forget|delete) (it|that))?
        (that|this) isn'?t (right|true|correct)([,.!]? (forget|delete) (it|that))?
        wrong[,.!]? (forget|delete) (it|that)
        (forget|withdraw) <place>
        <drop> (it|that) from (your )?memory
        <drop> (what|the last thing) (you|u)( just)? (saved|remembered)
        (don'?t|do not) (save|remember) that([,.!]? <drop>( it| that)?)?
        why did (you|u) (save|remember) that[?,.!]* <drop> (it|that)
        <not a rule>
        это (неверно|неправильно|неправда)
        (这|那)?(不对|记错了)
    """,
    RESTORE: """
        (bring|put) (it|that|them) back
        restore( it| that| them)?
        (restore|bring back) (<place>|<id>)
        верни( обратно| назад)?
        恢复
    """,
    UNDO: "undo( it| that| them)?",
}

OPENERS = """
    (no+|nope|nah|oh|oops|ugh|lol|wait|hmm+|sorry|actually|also|and|now|so|just|hey|btw|passalong)\\b
    (ok|okay|k|yeah|please|pl[sz])\\b
    (can|could|would|will) (you|u)\\b
    (you can|i want you to|i'd like you to|i changed my mind|never mind|let'?s)\\b
    (that|this)('?s| is| was) (wrong|incorrect|outdated|not right|not true|a one-off)\\b
    <not a rule>
    (нет|стоп|ой|и|пожалуйста|это неверно|это неправильно|por favor|não|nein|bitte|non)\\b
    不对|不|请|帮我
"""
CLOSERS = """
    please|pl[sz]|thanks|thank you|thx|too|now|again|earlier|for me|for good|for now|for the moment|this time
    пожалуйста|吧|por favor|bitte
"""
CLAUSE_ENDS = r"""
    $
    [,;!?，。；！？—–]
    \.+(\s|$)
    (?<= )(- |and |but |because |if |it'?s |we |i |и )
"""
TENTATIVE = (
    r"\b(?:for now|for the moment|for a (?:sec|moment|minute)|this time|for this|if|when|unless|пока|если)\b|暂时"
)
