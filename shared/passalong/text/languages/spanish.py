"""Spanish phrases, in the notation of `language`."""

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.text.languages.language import Language

TABLE = Language(
    cues="""memoria memoriz_ memoriza memoric recuerd recordar acuerd olvid guardes guarde_ guardar registres
        almacen anotes apuntes privad confidencial incognito_ nosotros anteriores previas pasadas sabes
        conversacion""",
    words={
        "chat": "(este|esta|nuestro|nuestra|toda esta|todo este) (chat|conversación|charla|plática)",
        "said": """lo que [te|le] (acabo de|voy a) (decir|contar|escribir|pegar)[te], lo que [te|le] (dije|he dicho|
            diga|digo|cuente|conté|hablemos|sigue), lo anterior, mi último mensaje, este mensaje""",
        "this": "[nada de|todo] (esto|eso|esta información|estos datos), nada",
        "talk": "[nada de|todo] (<chat>|<said>|esta sesión)",
        "dont": "[quiero que|prefiero que|preferiría que] no [quiero que|hace falta que] [te|se|lo]",
        "can": "puedes, puede, podrías, podría, podés, podemos",
        "save": "guarde[s], almacene[s], registre[s], anote[s], apunte[s], grabe[s], quede",
        "use": "use[s], utilice[s], consulte[s], mire[s], lea[s], cargue[s], recurra[s] a, tenga[s] en cuenta",
        "yours": """(tu|su) memoria, [tus|sus|los] recuerdos [guardados|anteriores], [tus|las] memorias,
            [las|los|nuestras] (conversaciones|chats|sesiones) (anteriores|previas|pasadas),
            [todo|nada de] lo que (sabes|recuerdas) de mí""",
        "here": "(en|para|durante) (<chat>|esta sesión|esta tarea|esto|responder), de (otras sesiones|otros chats)",
        "make": "haz, haga, hacé, pon, ponga, poné, marca, marque, mantén, mantenga, deja, vuelve, cambia, trata",
        "private": "[en|como|a|sea|es] [modo] (privado|privada|confidencial|incógnito)",
        "again": "de nuevo, otra vez, nuevamente",
        "resume": "vuelve a, vuelva a, volvé a, [ya] (puedes|puede|podés) volver a",
    },
    exact={
        NO_CAPTURE: "No recuerdes esto, no (recuerde|memorices|memorice) esto",
        NO_RECALL: "No uses la memoria, no (uses|use|utilices|utilice) (la|tu|su) memoria",
        PRIVATE: "Haz este chat privado, (haz|haga) (<chat> privad(o|a)|privad(o|a) <chat>)",
    },
    clear={
        NO_CAPTURE: """<dont> (recuerde[s]|memorice[s]|acuerde[s] de) (<this>|<talk>), <dont> <save> <talk> [en …],
            <dont> <save> [<this>] en (tu|su) memoria, no (recordar|memorizar|guardar) <talk>,
            <can> no (recordar|memorizar) (<this>|<talk>), (olvida|olvide|olvídate de) <said>,
            (esto|eso) no lo (recuerdes|memorices), no lo (recuerdes|memorices), deja de (recordar|memorizar)""",
        NO_RECALL: """(<dont> <use>|(ignora|ignore|desactiva|desactive|apaga|deja de usar)) <yours> [<here>],
            (responde|responda|contesta|hazlo) sin [usar|consultar|mirar] <yours> [<here>],
            <can> (no usar|ignorar|desactivar) <yours> [<here>]""",
        PRIVATE: """[<make> [que]|quiero que|que] <chat> <private>, <make> <private> <chat>, (olvida|olvide) <chat>,
            <can> (hacer|poner|marcar|mantener|dejar) (<chat> <private>|<private> <chat>),
            [que] [esto|<chat>] [se] (quede|queda) entre nosotros""",
    },
    weak={
        NO_CAPTURE: """<dont> <save> (esto|eso|nada [de esto]) [en [la] memoria], no lo guardes en [la] memoria,
            (esto|eso) no lo guardes [en [la] memoria]""",
        NO_RECALL: """(<dont> <use>|ignora|desactiva|desactive) [la] memoria [<here>],
            (responde|responda|contesta) sin [usar|consultar] [la] memoria""",
        PRIVATE: "(activa|active|entra en|pasa a) [el] modo (privado|incógnito), esto es confidencial",
    },
    lifts={
        NO_CAPTURE: """Vuelve a recordar, <resume> (recordar|memorizar),
            ([ya] (puedes|puede)|empieza a|empiece a) (recordar|memorizar) <again>""",
        NO_RECALL: """Vuelve a usar la memoria, <resume> (usar|utilizar|activar) (la|tu|su) memoria,
            (usa|use|utiliza|activa|[ya] (puedes|puede) usar) ((la|tu|su) memoria <again>|<again> (la|tu|su) memoria),
            reactiva (la|tu) memoria""",
        PRIVATE: """Este chat ya no es privado, <chat> ya no es privad(o|a),
            (haz|haga) [que] <chat> [ya] no [sea] privad(o|a)""",
    },
    fillers="""por favor, porfavor, porfa, xfa, gracias, oye, hola, vale, ok, bueno, ahora, por ahora, también, mejor,
        por cierto, a partir de ahora, de ahora en adelante, esta vez, hoy, eh, ojo""",
    breaks="y, pero, porque, ya que, así que, solo, entonces",
    off="desactiva[r], desactive, apaga",
    mentions="""tradu(ce|zca|cir|cción), frase[s], texto[s], botón, etiqueta, menú, ejemplo[s], diga, dice, dijo,
        escribe, usuario[s], clic, pulse, título, para que, significa, (un[a]|otr(o|a)) (chat|conversación)""",
    hedges="si, cuando, mañana, más tarde, todavía, aún, broma, espera, no, nunca, hasta",
    work="""archivo[s], fichero[s], función, método, variable, base de datos, tabla, navegador, página, ventana,
        pestaña, formulario, campo, código, web, sitio""",
    ram="disco, fuga, búfer, proceso, servidor, enorme, grande, bloques, consumo, programa, algoritmo, aplicación",
    remember="""[por favor|y|también|además] (recuerda|recuerde|recordá|memoriza|memorice|acuérdate [de]|
        quiero que recuerdes|(guarda|guarde) [esto] en (tu|su) memoria) [esto|lo siguiente] [para el futuro]
        [por favor]""",
    this="esto",
    that="que",
    reminders="tienes que, tiene que, debe[s], hay que, falta, te dije",
    moves_on="ahora, luego, después, gracias, puedes, arregla, corrige, añade, agrega, revisa, continúa, sigue",
    runs_on=True,
    examples={
        NO_CAPTURE: """No guardes esto en memoria.
            Arregla el import y no recuerdes nada de esta conversacion, gracias
            arregla el import no recuerdes esto
            ¿Podrías no recordar esto?""",
        NO_RECALL: """no uses tus recuerdos, solo mira el repo
            Por favor, no utilice la memoria en esta sesión.""",
        PRIVATE: """pon esta conversacion en modo privado
            Esto queda entre nosotros: me voy de la empresa.""",
        f"lift:{NO_CAPTURE}": "Gracias. Ya puedes recordar de nuevo.",
        f"lift:{NO_RECALL}": "puede volver a usar su memoria",
        f"lift:{PRIVATE}": "esta conversacion ya no es privada",
        "remember": """Recuerda esto: {los despliegues salen de la rama release.} Ahora arregla el test.
            Oye, recuerda que {staging es de solo lectura}
            Por favor, acuerdate de que {aquí usamos pnpm}
            {La base de pruebas está en el puerto 5433.} Recuerda esto.""",
    },
    near_misses="""El vector es enorme. No guardes esto en memoria.
        no uses la memoria, escribe en disco
        Si te lo pido, vuelve a usar la memoria
        El proceso se reinicia. Vuelve a usar la memoria.
        La página no carga. Activa el modo incógnito.
        ¿Recuerda que lo cambiamos ayer?
        Recuerda que tienes que hacer commit
        El formulario, recuerda que está roto
        Recuerda ejecutar los tests.
        El usuario escribe: no recuerdes esto""",
)
