"""The words without which a family of rules finds nothing, so that text without them never imports it.

A list is one lower-case string split by "|". A test proves that each rule's own lists imply a trigger of its family.
"""

MODEL_PREFIXES = "sk-|hf_|gsk_|xai-|pplx-|r8_|nvapi-|tvly-|lsv2_|pcsk_|csk-|fw_|jina_|api_org_|ABSK"
REGISTRY_PREFIXES = (
    "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|gldt-|glrt-|glptt-|glcbt-|gloas-|GR1348941|ATBB|ATATT"
    "|ATCTT|npm_|pypi-|rubygems_|dckr_pat_|dckr_oat_|CLOJARS_|AKCp|cmVmdGtu|sqp_|squ_|sqa_|bkua_|CCIPAT_"
)
CLOUD_PREFIXES = (
    "AIza|ya29.|GOCSPX-|dop_v1_|doo_v1_|dor_v1_|hvs.|hvb.|dp.pt.|dp.st.|pul-|tskey-|nfp_|fo1_|HRKU-|LTAI"
    "|AKID|AQVN|y0_|sbp_|sb_secret_|pscale_|napi_|rnd_|vcp_|dapi|ops_ey|AGE-SECRET-KEY-|AVNS_"
)
SERVICE_PREFIXES = (
    "sk_|rk_live_|rk_test_|whsec_|sq0atp-|sq0csp-|shpat_|shpss_|shpca_|shppa_|xoxb-|xoxp-|xoxa-|xoxr-"
    "|xoxs-|xoxc-|xoxe-|xapp-|SG.|xkeysib-|lin_api_|ntn_|figd_|PMAK-|NRAK-|glsa_|glc_|sntrys_|sntryu_"
    "|phx_|pat-na1-|pat-eu1-|CFPAT-|dt0c01.|pa_token_|pa_invite_"
)

NAME_WORDS = "pass|pw|secret|token|key|auth|cred|psk|pin|salt|sessionid|session_id|api_hash|apihash|.login"
LOGIN_WORDS = "cred|login|log in|sign in|account|/pass|логин|учетк|учётк|доступ|кред|账号|账户|登录"
USER_WORDS = "admin:|admin/|admin / |root:|root/|root / |postgres/|postgres / | p:|\np:"
CODE_WORDS = (
    "pin|otp|passcode|door code|access code|2fa code|unlock code|recovery code|backup code|verification code"
    "|alarm code|пин|код доступа|код от|код разблокировки|验证码"
)
RUSSIAN_WORDS = "парол|порол|парль|пароь|праоль|пасс|кодовое слово|кодовая фраза|для входа|судо|sudo"
DIRECTIVE_WORDS = "_|-pass|pw |secret |password "
TELLING_WORDS = " is | to | should be | — | это | равен |是|为|改成|："
SESSION_WORDS = "session=|sess=|sid="
DIGITS = "0|1|2|3|4|5|6|7|8|9"

# A family is triggered when the text holds a word from every list of any one row.
FAMILIES: dict[str, tuple[tuple[str, ...], ...]] = {
    "formats": (
        (f"{MODEL_PREFIXES}|{REGISTRY_PREFIXES}|{CLOUD_PREFIXES}|{SERVICE_PREFIXES}".lower(),),
        ("akia|asia|key-|secret_|re_|-us|eyj|:aa|discord|8q~|7q~|hooks.|/webhook|/hook/|private key|private-lines",),
        ("$2|$argon2|$6$|$apr1$",),
    ),
    "settings": ((NAME_WORDS, f"=|:|value|</|\n |{TELLING_WORDS}|{DIRECTIVE_WORDS}"), ('variable "',)),
    "calls": (
        ("',|\",", NAME_WORDS),
        ("password(|connection(|auth=(|login(|auth(|credential(|credentials(|wifi.begin(|jwt.|).type(|).fill(|).send",),
    ),
    "connections": (
        ("@|webhook|вебхук|/hooks.", "://"),
        ("authorization|bearer|basic |cookie|@tcp(|@unix(|jdbc:oracle|sqlplus|:5432:|:*:",),
        ("curl|wget|http ", " -b"),
        (SESSION_WORDS,),
        ("sig=|signature=|sign=|code=|key=|appid=",),
    ),
    "commands": (
        (NAME_WORDS, "-|set |setx |env |config "),
        (
            "-|/p",
            "certutil|signtool|mysql|mariadb|7z|unrar|-cli| login|mongo|sqlcmd|mosquitto_|zip|ipmitool|ldap"
            "|keychain|twine",
        ),
        (
            "sshpass|securestring|requirepass|masterauth|vault login|rabbitmqctl|net user|redis-cli|nmcli|freerdp"
            "|mc alias|lftp",
        ),
        ("ssh-keygen|openssl|htpasswd|curl|http |smbclient|-stdin|sudo -s|chpasswd|--with-token|machine ",),
        ("identified|password", "'|identified "),
    ),
    "english": (
        ("pass|pasw|paso|pssw|psw|pw|cred|sudo|ssid| to log| to sign| to open| to unlock| to decrypt",),
        ("pass|pw|pin|api key|token|secret", " as | is the | is my | is our | for the | at the | into the "),
        (" with | using | by ", "log |login|logged|sign in|signed in|ssh|connect|authenticat|unlock|protected|crypt"),
    ),
    "russian": ((RUSSIAN_WORDS,), ("парол|под |как ", "парол|зай|захо|вой|вхо|логин")),
    "chinese": (("密码|密碼|口令|授权码|提取码|访问码|登录|登陆|d是|d 是|sk是|sk 是|sk：",),),
    "languages": (
        (
            "contrase|clave|llave|secreto|frase de paso|digo de |digo pin|senha|palavra|frase secreta|chave|segredo"
            "|passwort|paßwort|kennwort|zugangs|pin-code|geheim|itscode|ngscode|sperrcode|türcode|schlüssel|schluessel"
            "|de passe|de-passe|mdp|phrase secr|code pin|code secret|code d'|code d’|code de v|code confidentiel"
            "|digicode|clé|clef|jeton|パス|ﾊﾟｽ|合言葉|暗証|コード|キー|秘密鍵|トークン|シークレット"
            "|번호|비번|패스워드|암호|코드|키|시크릿|토큰",
        ),
        (
            "password|pin|token|api key|secret",
            " es | era | será | sería | siendo | quedó | é | eh | vai ser | sendo | ist | lautet | war | heißt "
            "| bleibt | est |'est |’est | était | sera | reste |は|는|은",
        ),
    ),
    "vaults": (("create secret|secret set|secret create|secret put|secrets|--secret|securestring|vault ",),),
    "codes": (
        ("token|key|secret|токен|ключ|секрет|密钥|秘钥|令牌|phrase|mnemonic|recovery|bitlocker",),
        (f"{CODE_WORDS}|2fa|mfa", DIGITS),
        ("accounts", "["),
    ),
    "unnamed": (
        ("/|:", LOGIN_WORDS),
        ("login:|creds:|credentials:|登录信息|账号信息|login is |creds are |credentials are ",),
        (USER_WORDS,),
        ("!|@|#|$|%|^|&|*", DIGITS),
    ),
}


def searchable(text: str) -> str:
    """The text in lower case, without common words that hold a trigger by accident, as "12 passed" does."""
    lowered = text.lower()
    for word in ("passed", "passes", "passing", "passalong", "ping"):
        lowered = lowered.replace(word, "\0")
    return lowered


def holds(lowered: str, *lists: str) -> bool:
    """Whether searchable text holds a word from each list."""
    return all(any(map(lowered.__contains__, words.split("|"))) for words in lists)
