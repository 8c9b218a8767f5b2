"""French phrases, in the notation of `language`."""

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.text.languages.language import Language

TABLE = Language(
    cues="""memoire memoris_ memorisez memoriser ne_memoris memorise_c memorise_a memorises memorisation souvien
        souven retiens retenez retenir retienn rappelle rappelez oubli enregistr ne_gard ne_conserv ne_notez note_pas
        note_rien sauvegard prive confidentiel entre_nous pour_toi pour_vous precedentes tu_sais""",
    words={
        "chat": "[toute] (ce|cet|cette|notre) (chat|conversation|discussion|échange|conv)",
        "said": """[tout] ce que je (viens de|vais) [te|vous] (dire|écrire|coller|raconter), mon dernier message,
            ce que (j'ai|je t'ai|je vous ai) (dit|écrit), ce que je [te|vous] dis, ce message, ce qui suit""",
        "this": "[tout] (ça|ceci|cela), cette info[rmation], ces info[rmation]s",
        "talk": "<chat>, <said>, cette session",
        "not": "pas [de], rien [de]",
        "note": "mémorise[z], retiens, retenez, te souviens, vous souvenez",
        "can": "peux-tu, tu peux, pouvez-vous, vous pouvez, pourrais-tu, pourriez-vous, est-ce que tu peux, on peut",
        "please": "de, veuillez, prière de, <can>",
        "save": "enregistre[z], garde[z], conserve[z], sauvegarde[z], note[z], stocke[z]",
        "use": "utilise[z], consulte[z], lis, te sers, tiens compte, tenez compte",
        "yours": """(ta|votre) mémoire, (tes|vos|les|de) souvenirs, [tout] ce que tu sais (de|sur) moi,
            (les|nos|des) (conversations|sessions|discussions) précédentes""",
        "here": """(pour|dans) (<chat>|cette (session|tâche|question)), pour répondre,
            des (sessions|conversations) précédentes""",
        "make": "rend[s], rendez, mets, mettez, passe[z], garde[z], marque[z], considère, considérez",
        "private": "[en|comme] [mode] (privé[e]|confidentiel[le])",
        "again": "à nouveau, de nouveau",
        "resume": "recommence[z] à, (tu peux|vous pouvez) (recommencer à|<again>)",
    },
    exact={
        NO_CAPTURE: "Ne mémorise pas ceci, ne (mémorise[z]|retiens|retenez) pas (ceci|ça|cela)",
        NO_RECALL: "N'utilise pas la mémoire, n'utilise[z] pas (la|ta|votre) mémoire",
        PRIVATE: "Rends cette conversation privée, (rend[s]|rendez) <chat> privé[e]",
    },
    clear={
        NO_CAPTURE: """[ne] <note> <not> (<this>|<talk>), ne <note> rien, ne le <note> pas, oublie[z] <said>,
            [ne|n'] <save> <not> <talk> [en mémoire], [ne|n'] <save> <not> [<this>] dans (ta|votre) mémoire,
            (<please> ne <not>|pas besoin de|inutile de) (retenir|mémoriser) [de] (<this>|<talk>),
            <please> ne <not> (enregistrer|garder|conserver) [de] <talk>, arrête[z] de mémoriser,
            je (ne veux pas que tu|préfère que tu ne) (mémorises|retiennes) [pas] (<this>|<talk>)""",
        NO_RECALL: """([ne|n'] <use> <not>|ignore[z]|désactive[z]|coupe[z]) <yours> [<here>],
            (réponds|répondez) sans [utiliser|consulter] <yours> [<here>],
            <please> (ne pas (utiliser|consulter)|ignorer|désactiver) <yours> [<here>]""",
        PRIVATE: """<make> <chat> <private>, <chat> (est|reste|doit rester|doit être) <private>, oublie[z] <chat>,
            <please> (rendre|mettre|passer|garder|marquer) <chat> <private>,
            [que] (<this>|<chat>) (reste|doit rester) entre nous, garde[z] <this> (entre nous|pour toi|pour vous)""",
    },
    weak={
        NO_CAPTURE: "[ne|n'] <save> <not> <this> [en mémoire]",
        NO_RECALL: """([ne|n'] <use> pas|ignore[z]|désactive[z]) la mémoire [<here>],
            (réponds|répondez) sans [utiliser|consulter] [la] mémoire""",
        PRIVATE: "(passe[z] en|active[z] le) mode privé, c'est confidentiel",
    },
    lifts={
        NO_CAPTURE: "Recommence à mémoriser, <resume> (mémoriser|retenir), (tu peux mémoriser|mémorise[z]) <again>",
        NO_RECALL: """Utilise à nouveau la mémoire, (<resume> utiliser|réactive[z]) (la|ta|votre) mémoire,
            (utilise[z]|tu peux utiliser) (<again> (la|ta|votre) mémoire|(la|ta|votre) mémoire <again>)""",
        PRIVATE: """Cette conversation n'est plus privée, <chat> [n']est plus (privé[e]|confidentiel[le]),
            (rend[s]|rendez) <chat> non privé[e]""",
    },
    fillers="""s'il te plaît, s'il vous plaît, stp, svp, merci, bonjour, salut, ok, bon, d'accord, maintenant,
        désormais, pour l'instant, cette fois, aussi, surtout, au fait, juste, ici, aujourd'hui""",
    breaks="et, mais, car, parce que, puis, donc",
    off="désactive[z|r], coupe[z]",
    mentions="""tradu(is|isez|ire|ction), phrase[s], texte[s], bouton, libellé, menu, exemple[s], dit, écrit,
        utilisateur[s], clique, titre, pour (que|qu'il), signifie, (un[e]|autre) (chat|conversation)""",
    hedges="si, quand, lorsque, demain, plus tard, blague, plaisante, rigole, attends, non, pas, jamais",
    work="fichier[s], fonction, méthode, variable, base, navigateur, fenêtre, onglet, formulaire, champ, site",
    ram="disque, fuite, tampon, processus, serveur, énorme, gros, consommation, programme, algorithme, appli[cation]",
    remember="""[et|s'il te plaît|stp] (retiens|retenez|mémorisez|mémorise (ceci|ça|cela)|souviens-toi|souvenez-vous|
        rappelle-toi|rappelez-vous|(garde[z]|enregistre[z]) [ceci|ça] dans (ta|votre) mémoire) [bien]
        [[de] (ceci|ça|cela)] [pour la suite|pour plus tard] [stp|svp]""",
    this="ceci, ça, cela",
    that="que, qu'",
    reminders="tu dois, vous devez, il faut, il reste",
    moves_on="maintenant, ensuite, puis, merci, peux-tu, corrige, ajoute, vérifie, continue",
    examples={
        NO_CAPTURE: """retiens pas ca stp
            Corrige l’import et n’enregistre pas cette conversation.
            Oubliez mon dernier message.""",
        NO_RECALL: """n'utilise pas tes souvenirs, lis juste le code
            Merci de ne pas consulter votre mémoire.""",
        PRIVATE: """Pourriez-vous rendre cette discussion confidentielle ?
            garde ca pour toi""",
        f"lift:{NO_CAPTURE}": "Vous pouvez de nouveau mémoriser.",
        f"lift:{NO_RECALL}": "reactive ta memoire",
        f"lift:{PRIVATE}": "ce chat n'est plus prive",
        "remember": """Retiens ceci : {les versions partent de la branche release.} Maintenant corrige le test.
            souviens-toi qu'{on utilise pnpm}""",
    },
    near_misses="""Le tableau est énorme. Ne garde pas ça en mémoire.
        Le cache n'utilise pas la mémoire
        Le script ne mémorise pas ceci
        Je ne mémorise pas ceci
        Utilise à nouveau la mémoire quand je te le dirai
        Le site plante. Passe en mode privé.
        Tu te souviens que ça marchait ?
        Rappelle-toi de lancer les tests.""",
)
