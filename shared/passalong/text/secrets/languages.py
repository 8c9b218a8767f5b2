"""How Spanish, Portuguese, German, French, Japanese and Korean tell a secret. `prose` reads these tables.

To add a language, write its table and list it in `LANGUAGES`.
"""

from passalong.text.secrets.prose import Language, is_unmistakable
from passalong.text.secrets.rule import Rule, following

_KEY = "a1B2c3D4e5" * 2

SPANISH = Language(
    "Spanish",
    passwords="contraseña|contrasena|contrasenya|clave de acceso|frase de paso|clave del wifi",
    pins="código pin|código de acceso|codigo de acceso|código de verificación|código de seguridad|código de desbloqueo",
    keys="clave|llave|secreto",
    verbs=" es | era | será | sería | sigue siendo | es ahora | quedó en ",
    links=" a | por | como | usa | pon | nueva | actual ",
    named_after="como|como la|como nueva|es la|es mi",
    topics="primaria|for[aá]nea|externa|p[uú]blica|[uú]nica|compuesta|de cach|olvidada|de idempot|de traduc",
    owners="de|del|para|nueva|actual|temporal|maestra|secreta",
    ordinary="-ada|-ado|-ida|-ido|-ble|-oria|-orio|-ente|-ante|-ecta|-ecto|-iva|-ivo|-ica|-ico|-aria|-ario|-al|-ndo"
    "|segura|insegura|fuerte|larga|corta|nueva|vieja|antigua|misma|distinta|vacia|secreta|simple|sencilla|compleja"
    "|debil|facil|dificil|erronea|ninguna|texto|cadena|nula|la|el|de|tu|su|no|es|muy",
    catches=(
        "contraseña: ⟦verano2036⟧",
        "La contraseña de Grafana es ⟦colibri⟧.",
        "cambia la contraseña a ⟦Sol#Luna9⟧ y reinicia",
        "pon ⟦Sol#Luna9⟧ como contraseña",
        "el pin del móvil es ⟦4821⟧",
        f"la llave de producción es ⟦{_KEY}⟧",
    ),
    spares=(
        "la contraseña es obligatoria.",
        "La contraseña no sirve y el error es timeout.",
        "Contraseña: mínimo 8 caracteres",
        "la clave del problema es Node20",
        'el error de la contraseña es "La contraseña no coincide"',
        "la clave pública es " + _KEY,
    ),
)

PORTUGUESE = Language(
    "Portuguese",
    passwords="senha|palavra-passe|palavra passe|frase secreta",
    pins="código pin|código de acesso|codigo de acesso|código de verificação|código de segurança|código de desbloqueio",
    keys="chave|segredo",
    verbs=" é | eh | era | será | vai ser | continua sendo | agora é ",
    links=" para | pra | por | e | como | use | usa | nova | atual ",
    named_after="como|como a|como nova|é a|é minha|é a minha",
    topics="prim[aá]ria|estrangeira|p[uú]blica|[uú]nica|composta|de cache|do cache|esquecida|de idempot|de tradu",
    owners="de|do|da|dos|das|para|pro|pra|nova|atual|padrão|mestra|secreta",
    ordinary="-ada|-ado|-ida|-ido|-vel|-oria|-orio|-ente|-ante|-eta|-eto|-iva|-ivo|-ica|-ico|-aria|-ario|-al|-ndo"
    "|segura|insegura|forte|fraca|longa|curta|nova|velha|antiga|mesma|vazia|simples|complexa|facil|dificil|nenhuma"
    "|texto|nula|pequena|grande|a|o|de|sua|não|é|muito",
    catches=(
        "senha: ⟦inverno2036⟧",
        "A senha do Grafana é ⟦jabuticaba⟧.",
        "mudei a senha para ⟦Sol#Lua99⟧ ontem",
        "o pin do celular é ⟦4821⟧",
        f"a chave de produção é ⟦{_KEY}⟧",
    ),
    spares=("a senha é criptografada.", "Senha: opcional", "a resenha é Top10Livros", "a chave primária é " + _KEY),
)

GERMAN = Language(
    "German",
    passwords="passwort|paßwort|kennwort|zugangswort",
    pins="pin-code|geheimzahl|zugangscode|sicherheitscode|bestätigungscode|entsperrcode|türcode",
    keys="schlüssel|schluessel|geheimnis|zugangsdaten",
    verbs=" ist | lautet | war | heißt | bleibt | ist jetzt | lautet jetzt ",
    links=" auf | zu | in | nimm | sind ",
    named_after="als|als neues|ist das|ist mein",
    topics="vergessen|zur[uü]cksetzen|wird mit",
    owners="für|fürs|von|vom|zum|zur|des|der|dafür",
    ordinary="ge-|ver-|un-|ab-|-lich|-ig|-bar|-iert|-isch|-los|-al|-end|-iv|-ung|-feld|falsch|sicher|schwach|stark"
    "|korrekt|pflicht|bekannt|gleich|dasselbe|einfach|komplex|vorhanden|hinterlegt|enthalten|erstellt|erneuert"
    "|klartext|keines|anders|kaputt|sensibel|das|der|die|ihr|dein|zu|nicht|ist",
    compounds=True,
    catches=(
        "Kennwort: ⟦Sakura2038⟧",
        "Das Adminpasswort für Grafana lautet ⟦Zaunkoenigin⟧.",
        "setz das Passwort auf ⟦Mond#See9⟧ zurück",
        "die PIN vom Handy ist ⟦4821⟧",
        f"der Lizenzschlüssel ist ⟦{_KEY}⟧",
    ),
    spares=(
        "Das Passwort ist falsch.",
        "Kennwort: unbekannt",
        "Passwort ändern: Einstellungen",
        "Das Passwortfeld ist in Form2 kaputt",
    ),
)

FRENCH = Language(
    "French",
    passwords="mot de passe|mot-de-passe|mdp|phrase de passe|phrase secrète",
    pins="code pin|code secret|code d'accès|code d’accès|code de vérification|code confidentiel|digicode",
    keys="clé|clef|jeton",
    verbs=" est | c'est | c’est | était | sera | reste | est maintenant | est désormais ",
    links=" en | par | à | pour | utilise | mets | actuel ",
    named_after="comme|comme nouveau|en tant que|est le|est mon|c'est le",
    topics="primaire|[eé]trang[eè]re|publique|unique|composite|de cache|du cache|oubli|d.idempot|de traduc",
    owners="de|du|des|d['’]|pour|actuel|par défaut|temporaire|secrète",
    ordinary="-ble|-oire|-aire|-ique|-ant|-ent|-if|-el|-al|-ide|-ect|-is|-eux|-nu|faux|fort|long|court|vide|simple"
    "|complexe|facile|difficile|robuste|mauvais|nouveau|ancien|pareil|perdu|aucun|texte|le|la|de|votre|ton|pas|trop",
    catches=(
        "Mot de passe : ⟦automne2036⟧",
        "le mot de passe de Grafana est « ⟦lune rousse⟧ »",
        "remplace le mdp par ⟦Lune#Mer9⟧ demain",
        "le pin du portable est ⟦4821⟧",
        f"la clé de production est ⟦{_KEY}⟧",
    ),
    spares=("le mot de passe est invalide.", "Mot de passe : requis", "la clé publique est " + _KEY),
)

JAPANESE = Language(
    "Japanese",
    passwords="パスワード|パスフレーズ|パスワ|合言葉|ﾊﾟｽﾜｰﾄﾞ",
    pins="暗証番号|pinコード|パスコード|認証コード|確認コード|解除コード",
    keys="apiキー|api キー|アクセスキー|シークレットキー|ライセンスキー|秘密鍵|トークン|シークレット",
    verbs="は",
    links="を|が|に|、|→",
    named_after="が|を|という",
    topics="の?(?:再設定|変更画面|入力欄|認証|管理|強度|長さ|ハッシュ|検証|数|画面|欄)",
    compounds=True,
    catches=(
        "パスワード：⟦sakura2038⟧",
        "管理者のパスワードは⟦kitsune⟧です",
        "パスワードを ⟦Tsuki#99x⟧ にしました",
        "スマホのPINは⟦4821⟧です",
        f"アクセストークンは⟦{_KEY}⟧です",
    ),
    spares=(
        "パスワードはargon2で保存する",
        "パスワードは「必須」です",
        "トークンは4096までです",
        "暗証番号は1000回まで試せる",
    ),
)

KOREAN = Language(
    "Korean",
    passwords="비밀번호|비밀 번호|비번|패스워드|암호",
    pins="핀번호|핀 번호|pin 번호|인증번호|인증 번호|인증 코드|보안 코드",
    keys="api 키|api키|액세스 키|시크릿|비밀 키|비밀키|인증키|토큰",
    verbs="는|은",
    links="를|을|가|이|→",
    named_after="[이가을를]|이게|이거|이것이",
    topics="화|재설정|찾기|정책|검증|입력란|해시|길이|수[는가를 ]|화면",
    compounds=True,
    catches=(
        "비밀번호: ⟦bom2038⟧",
        "관리자 비밀번호는 ⟦horangi⟧입니다",
        "비번을 ⟦Dal#99xy⟧로 변경했어",
        "휴대폰 PIN은 ⟦4821⟧입니다",
        f"액세스 토큰은 ⟦{_KEY}⟧입니다",
    ),
    spares=("비밀번호는 argon2로 저장합니다", "암호화는 Fernet2024로 한다", "토큰은 4096개까지입니다"),
)

LANGUAGES = (SPANISH, PORTUGUESE, GERMAN, FRENCH, JAPANESE, KOREAN)
# These words more often mean "against", a test's result or a path, so the value must follow at once.
_CLIPPED = Rule(
    "clipped name of a password",
    "pass |pw |contra |contra:|パス",
    r"(?im)\b(?:pass|pw|contra) (?:es|é|eh|ist|lautet|est|c['’]est) |(?:^|\bla )contra: ?|(?<![ァ-ー])パス[は：:] ?",
    following(lambda value: is_unmistakable(value) and not (value.islower() and value.isidentifier())),
    catches=("mi contra es ⟦Sol#Luna9⟧", "der pass ist ⟦Mond4711⟧", "パス：⟦Tsuki9900⟧"),
    spares=("el contra es Node20", "パスは build2024 です", "パスは C:\\App2024 です", "バイパスは Route2024 です"),
)
RULES = (*(language.rule(borrowed) for language in LANGUAGES for borrowed in (False, True)), _CLIPPED)
