"""The languages that are heard from a table of phrases: Spanish, Portuguese, German, French, Japanese and Korean.

To add one, write its table in a module of this folder and list its cues here. A table is loaded only for a prompt
that holds one of its cues, so no cue may be part of an everyday English word.
"""

from __future__ import annotations

from passalong.text.languages.language import Language as Language
from passalong.text.languages.language import unaccented as unaccented

# Without accents. An `_` stands for a space or a hyphen.
CUES = {
    "spanish": """memoria memoriz_ memoriza memoric recuerd recordar acuerdat olvid guardes guarde_ guardar registres
        almacen anotes apuntes privad confidencial incognito_ nosotros anteriores previas pasadas sabes conversacion""",
    "portuguese": """memoria memoriza nao_memoriz memorize_is lembr esquec nao_guard nao_salv nao_regist nao_grav
        nao_anot nao_armazen guardar salvar privad confidencial sigilo anonim entre_nos entre_a_gente anteriores
        passadas conversa_ voce_sabe vc_sabe""",
    "german": """merk_ merke merkst gemerkt erinner gedachtnis gedaechtnis speicher vergiss vergessen privat_ privaten
        privatmodus vertraulich inkognito unter_uns fruher frueher vorherig bisherig nicht kein ohne wieder""",
    "french": """memoire memoris_ memorisez memoriser ne_memoris memorise_c memorise_a memorises memorisation souvien
        souven retiens retenez retenir retienn rappelle rappelez oubli enregistr ne_gard ne_conserv ne_notez
        note_pas note_rien sauvegard
        prive confidentiel entre_nous pour_toi pour_vous precedentes tu_sais""",
    "japanese": """覚え おぼえ 憶え 記憶 記録 保存 忘れ メモリ 非公開 プライベート シークレット 内緒 秘密 ここだけ
        オフレコ 会話 チャット""",
    "korean": "기억 메모리 저장 기록 잊어 비공개 비밀 프라이빗 시크릿 우리끼리 레코드 대화 채팅",
}


def cued(text: str) -> list[Language]:
    """The languages in which a text might hold a command."""
    words = unaccented(text.lower()) + "_"
    for gap in " -.,!?\n\xa0":
        words = words.replace(gap, "_")
    return [table(name) for name, cues in CUES.items() if any(map(words.__contains__, cues.split()))]


def table(name: str) -> Language:
    """The table of one of the languages in `CUES`."""
    language: Language = __import__(f"{__name__}.{name}", fromlist=["TABLE"]).TABLE  # importlib is slow to import.
    return language
