"""Portuguese phrases, in the notation of `language`."""

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.text.languages.language import Language

TABLE = Language(
    cues="""memoria memoriza nao_memoriz memorize_is lembr esquec nao_guard nao_salv nao_regist nao_grav nao_anot
        nao_armazen guardar salvar privad confidencial sigilo anonim entre_nos entre_a_gente anteriores passadas
        conversa_ voce_sabe vc_sabe""",
    words={
        "chat": "[d|n](este|esta|esse|essa) (chat|conversa|papo|bate-papo), [a|da] nossa conversa",
        "said": """[d]o que [eu] [te] (acabei de|vou) [te] (dizer|falar|contar|escrever|colar),
            [d]o que [eu] [te] (disse|falei|contei|disser|falar), [a] minha última mensagem, (esta|essa) mensagem""",
        "this": "[nada|tudo] [d](isto|isso), (esta|essa) informação, nada",
        "talk": "[nada|tudo] (<chat>|<said>|[d](esta|essa) sessão)",
        "dont": "[quero que|prefiro que] [você|vc] (não|n) [quero que [você|vc]|precisa [de]] [se|te]",
        "can": "[você|vc] (pode|podes|poderia|podia|consegue), dá pra",
        "save": "(guard|salv|registr|regist|grav|anot|armazen)(e|es|a|ar)",
        "use": "(us|utiliz|consult|olh|acess)(e|es|a|ar), leia, carregue",
        "yours": """[a] (sua|tua) memória, [as] [suas|tuas] (memórias|lembranças) [antigas|anteriores|salvas],
            [as|os] [nossas] (conversas|chats|sessões) (anteriores|passadas), [tudo] o que (você|vc) sabe sobre mim""",
        "here": "<chat>, (nesta|nessa|para esta|para essa) (sessão|tarefa), (para|pra) (responder|isso|isto)",
        "make": "(torn|deix|marc|marqu|coloc|coloqu|mud|trat)(e|a), faça, faz, mantenha, mantém, põe, ponha, bota",
        "private": "[em|como|no|para|seja|fique] [modo] (privado|privada|confidencial|anônimo|sigilo)",
        "again": "de novo, novamente, outra vez",
        "resume": "volte a, volta a, [já] [você] (pode|podes) voltar a",
    },
    exact={
        NO_CAPTURE: "Não memorize isto, não memorize[s] (isto|isso), não [se] lembre (disto|disso)",
        NO_RECALL: "Não use a memória, não (use|uses|utilize) (a|[a] sua|a tua) memória",
        PRIVATE: "Torne este chat privado, (torne|torna|deixe) <chat> privad(o|a)",
    },
    clear={
        NO_CAPTURE: """<dont> (lembre[s]|lembrar|memorize[s]|memorizar) (<this>|<talk>), <dont> <save> <talk> [n …],
            <dont> <save> [<this>] (na|em) (sua|tua) memória [não], <can> não (lembrar|memorizar) (<this>|<talk>),
            (esqueça|esquece) <said>, (pare|para) de (lembrar|memorizar)""",
        NO_RECALL: """(<dont> <use>|ignore|ignora|desative|desativa|desligue|pare de usar) <yours> [<here>] [não],
            (responda|responde|faça) sem [usar|consultar|olhar] <yours> [<here>],
            <can> (não usar|ignorar|desativar) <yours> [<here>]""",
        PRIVATE: """[<make>|quero que] <chat> [é] <private>, <make> <private> <chat>, (esqueça|esquece) <chat>,
            <can> (tornar|deixar|marcar|manter|colocar|pôr) <chat> <private>,
            [que] [isso|isto|<chat>] (fica|fique) entre (nós|a gente)""",
    },
    weak={
        NO_CAPTURE: "<dont> (<save>|memoriza) (isto|isso|nada disso|nada disto) [(na|em) memória] [não]",
        NO_RECALL: """(<dont> (use|uses|utilize|consulte)|não usa a|ignore|desative|desativa) [a] memória [<here>],
            (responda|responde) sem [usar|consultar] [a] memória""",
        PRIVATE: "(ative|ativa|entre no|entra no) [o] modo (privado|anônimo), (isso|isto) é confidencial",
    },
    lifts={
        NO_CAPTURE: """Volte a memorizar, <resume> (lembrar|memorizar),
            ([já] (pode|podes)|comece a) (lembrar|memorizar) <again>""",
        NO_RECALL: """Volte a usar a memória, <resume> (usar|utilizar) (a|[a] sua|a tua) memória,
            (use|utilize|ative|[já] (pode|podes) usar) (a|[a] sua) memória <again>, reative a [sua] memória""",
        PRIVATE: """Este chat não é mais privado, <chat> (não é mais|já não é) privad(o|a),
            torne <chat> não privad(o|a)""",
    },
    fillers="""por favor, pfv, pf, pfvr, por gentileza, obrigado, obrigada, valeu, oi, olá, ok, tá, beleza, agora, só,
        por enquanto, também, aqui, aí, a partir de agora, daqui pra frente, desta vez, dessa vez, hoje, ah""",
    breaks="mas, porque, pois, então, apenas, e",
    off="desativ(e|a|ar), deslig(ue|a|ar)",
    mentions="""tradu(za|z|zir|ção), frase[s], texto[s], botão, rótulo, menu, exemplo[s], diga, diz, disser, disse,
        digitar, usuário[s], utilizador, clicar, título, (para|pra|com) que, significa,
        (um[a]|outr(o|a)) (chat|conversa)""",
    hedges="se, quando, caso, amanhã, mais tarde, ainda, brincadeira, espera, não, nunca, até",
    work="""arquivo[s], ficheiro[s], função, método, variável, banco, tabela, navegador, página, janela, aba,
        formulário, campo, código, site""",
    ram="disco, vazamento, processo, servidor, enorme, grande, blocos, consumo, programa, algoritmo, aplicação",
    remember="""[por favor|e|também] (lembre[-se]|lembra-te|memoriz(e|a) (isto|isso)|quero que você [se] lembre|
        (guarde|guarda|salve|salva) [isto|isso] na (sua|tua) memória|lembra (disto|disso)) [disto|disso|do seguinte|de]
        [para o futuro] [por favor]""",
    this="lembre[-se] (disto|disso), memorize, memória",
    that="que",
    reminders="[você|vc] (tem que|tens de|precisa|deve), falta, eu (disse|falei)",
    moves_on="agora, depois, obrigad(o|a), valeu, pode, corrija, corrige, adicione, adiciona, revise, continue",
    examples={
        NO_CAPTURE: """nao guarde isso na memoria
            Ajusta o teste e não precisa lembrar disso, valeu
            Esqueça o que eu disse.""",
        NO_RECALL: """Não use suas memórias, olhe apenas o código.
            ignora as conversas anteriores""",
        PRIVATE: """coloca essa conversa no modo privado
            Esta conversa é confidencial.""",
        f"lift:{NO_CAPTURE}": "ok, pode lembrar de novo",
        f"lift:{NO_RECALL}": "use a memoria novamente",
        f"lift:{PRIVATE}": "Esta conversa já não é privada.",
        "remember": """Lembre-se disto: {o deploy sai da branch release.} Agora corrija o teste.
            lembre-se de que {aqui usamos pnpm}
            memorize isso: {a porta de testes é a 5433}""",
    },
    near_misses="""O vetor é enorme. Não guarde isso na memória.
        não usa a memória?
        Ajuste o treino para que o modelo não memorize isto
        Volte a usar a memória, mas só amanhã
        lembra disso?
        Lembre-se de rodar os testes.
        O site não abre. Ative o modo anônimo.""",
)
