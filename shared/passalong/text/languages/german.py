"""German phrases, in the notation of `language`."""

from passalong.core.memory import NO_CAPTURE, NO_RECALL, PRIVATE
from passalong.text.languages.language import Language

TABLE = Language(
    cues="""merk_ merke merkst gemerkt erinner gedachtnis gedaechtnis speicher vergiss vergessen privat_ privaten
        privatmodus vertraulich inkognito unter_uns fruher frueher vorherig bisherig nicht kein ohne wieder""",
    words={
        "chat": "(diese[n|s|r|m]|unser[e|en|em|er]) [ganze[n]] (Chat|Unterhaltung|Gespräch|Konversation)",
        "said": """[das|alles] was ich [dir|Ihnen] (gesagt|geschrieben|erzählt) hab[e], meine letzte Nachricht,
            [das|alles] was ich [dir|Ihnen] (sage|schreibe|erzähle), diese Nachricht, das Folgende""",
        "this": "das, dies, es, das alles, diese Info[rmation][en]",
        "talk": "<chat>, <said>, diese Sitzung",
        "none": "(<this>|<talk>) nicht, nichts [davon|(von|aus) <chat>]",
        "note": "merk[e] dir, merken Sie sich, erinner[e] dich an",
        "can": "kannst du, könntest du, können Sie, könnten Sie, würdest du",
        "save": "speicher[e], speichern Sie, notier[e] [dir], behalt[e], protokollier[e]",
        "use": "[be]nutz[e], verwend[e], (benutzen|nutzen|verwenden) Sie",
        "using": "[zu] (benutzen|nutzen|verwenden)",
        "memory": """[dein[e]|Ihr[e]|das|die] [gespeicherten|alten] (Gedächtnis|Erinnerungen|Memories), dein Memory,
            [alles aus|die|unsere] (frühere|vorherige|bisherige)[n] (Chats|Gespräche[n]|Unterhaltungen|Sitzungen),
            [alles] was du über mich (weißt|weisst)""",
        "here": "(in|für) (<chat>|diese[r] (Sitzung|Aufgabe)), dafür",
        "make": "mach[e], stell[e], setz[e], markier[e], halt[e], behandle, schalt[e], (machen|stellen|behandeln) Sie",
        "private": "[auf|als] (privat|vertraulich|geheim)",
    },
    exact={
        NO_CAPTURE: "Merk dir das nicht, (merk[e] dir|merken Sie sich) (das|dies) nicht",
        NO_RECALL: "Benutze dein Gedächtnis nicht, <use> ((dein|Ihr|das) Gedächtnis nicht|kein Gedächtnis)",
        PRIVATE: "Mach diesen Chat privat, (mach[e]|machen Sie) <chat> privat",
    },
    clear={
        NO_CAPTURE: """<note> <none>, <note> nicht <said>, erinner[e] dich nicht daran, [<this>|<talk>] nicht merken,
            <save> <talk> nicht, <save> nicht <said>, <talk> nicht speichern, <save> nichts (von|aus) <chat>,
            <save> <none> (im|in deinem|in Ihrem) Gedächtnis, (vergiss|vergessen Sie) <said>,
            (das|dies) (musst|sollst|brauchst) du dir nicht [zu] merken, <can> (dir|sich) <none> merken,
            du (musst|sollst|brauchst) dir <none> [zu] merken, ich (möchte|will) nicht dass du dir <this> merkst""",
        NO_RECALL: """<use> [<here>] (<memory> [<here>] nicht|(nicht|kein[e]) <memory> [<here>]),
            (kein[e] <memory>|<memory> nicht) <using>, (ignorier[e]|ignorieren Sie|deaktivier[e]) <memory> [<here>],
            (antwort[e]|antworten Sie|arbeite) ohne <memory> [<using>], schalt[e] <memory> (aus|ab),
            (greif[e]|greifen Sie) nicht auf <memory> (zu|zurück)""",
        PRIVATE: """<make> (<chat>|den Chat|das Gespräch) <private>,
            [<can>] <chat> <private> (machen|stellen|setzen|halten|behandeln),
            <chat> (ist|bleibt|soll) <private> [sein|bleiben], (vergiss|vergessen Sie) <chat>,
            [das|dies|<chat>] bleibt unter uns, (das|dies|<chat>) (soll|muss) unter uns bleiben""",
    },
    weak={
        NO_CAPTURE: "<save> ((das|dies) nicht|nichts davon) [ab], (das|dies) nicht speichern",
        NO_RECALL: "<use> (kein Memory|das Memory nicht)",
        PRIVATE: "(aktivier[e]|wechsle in|geh in) den (Inkognito|privaten|Privat) Modus, das ist vertraulich",
    },
    lifts={
        NO_CAPTURE: """Merk dir wieder alles, <note> wieder (alles|Dinge), fang wieder an dir (Dinge|alles) zu merken,
            (du (kannst|darfst) dir|Sie (können|dürfen) sich) wieder [alles|Dinge|Sachen|etwas] merken""",
        NO_RECALL: """Benutze dein Gedächtnis wieder, <use> (<memory> wieder|wieder <memory>),
            (du (kannst|darfst)|Sie (können|dürfen)) (<memory> wieder|wieder <memory>) <using>,
            schalt[e] <memory> wieder (ein|an)""",
        PRIVATE: """Dieser Chat ist nicht mehr privat, <chat> ist nicht mehr (privat|vertraulich),
            (mach[e]|machen Sie) <chat> (nicht mehr privat|wieder öffentlich)""",
    },
    fillers="""bitte, danke, hallo, hey, ok, okay, mal, doch, einfach, hier, ab jetzt, jetzt, ab sofort, gerade, eben,
        gleich, auch, übrigens, diesmal, heute, lieber, so, also, ach""",
    breaks="und, aber, weil, denn, sondern, dann",
    off="deaktivier[e], schalt[e]",
    mentions="""übersetz(e|en|ung), übersetz, Satz, Text[e], Schaltfläche, Beschriftung, Menü, Beispiel[e], sagt,
        schreibt, (heißen|heissen), lautet, [Be]nutzer, klickt, Titel, bedeutet,
        (ein[e|en]|andere[n]) (Chat|Unterhaltung)""",
    hedges="wenn, falls, sobald, morgen, später, erst, Scherz, Spaß, warte, nicht, nein, nie",
    work="Datei[en], Funktion, Methode, Variable, Datenbank, Tabelle, Seite, Fenster, Formular, Feld, Entwurf",
    ram="[Arbeits]speicher, Festplatte, Speicherleck, Puffer, Prozess, riesig, Programm, Algorithmus",
    remember="""[bitte|und] (merk[e] dir|merken Sie sich|bitte merken|speicher[e] [das] (im|in deinem) Gedächtnis)
        [bitte] [das|dies|Folgendes] [bitte] [für die Zukunft|für später]""",
    this="das, dies",
    that="dass",
    reminders="du, Sie",
    moves_on="jetzt, nun, danach, danke, kannst du, behebe, korrigiere, füge, prüfe, mach weiter",
    runs_on=True,
    examples={
        NO_CAPTURE: """Bitte nicht merken!
            Repariere den Import und speicher diese Unterhaltung nicht.
            Vergessen Sie, was ich eben geschrieben habe.""",
        NO_RECALL: """verwende keine erinnerungen
            Bitte dein Gedaechtnis nicht benutzen, lies nur den Code.""",
        PRIVATE: """Könnten Sie dieses Gespräch vertraulich behandeln?
            setz diesen chat auf privat""",
        f"lift:{NO_CAPTURE}": "Sie dürfen sich jetzt wieder Dinge merken.",
        f"lift:{NO_RECALL}": "du darfst dein gedachtnis wieder verwenden",
        f"lift:{PRIVATE}": "Diese Unterhaltung ist nicht mehr vertraulich.",
        "remember": """Merk dir das: {Releases kommen vom Branch release.} Jetzt behebe den Test.
            Bitte merken Sie sich, dass {wir pnpm verwenden.}""",
    },
    near_misses="""Die Tabelle ist nur ein Zwischenstand. Speichere das nicht.
        Benutze keinen Speicher auf dem Heap.
        Das kann ich mir nicht merken.
        Benutze dein Gedächtnis wieder, aber erst morgen.
        Wenn der Nutzer klickt, mach diesen Chat privat
        Merk dir die Position des Cursors in einer Variable.""",
)
