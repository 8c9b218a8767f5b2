"""Secrets that are known by their own shape: provider tokens, keys and webhook addresses."""

from passalong.text.secrets.rule import Rule, matched
from passalong.text.secrets.values import is_random

_BODY = "a1B2c3D4e5"
# A token may follow Chinese text, an escaped newline or a URL escape with no space between.
_START = r"(?a)(?:(?<![^\W_])|(?<=\\n)|(?<=%3D))"


def _is_issued(token: str) -> bool:
    """Tells a token from a name with the same prefix, such as npm_config_registry."""
    longest = max(token.replace("-", "_").replace(".", "_").split("_"), key=len)
    unbroken = len(longest) >= 16 and (not longest.isalpha() or longest.isupper() or len(longest) >= 30)
    return (unbroken or is_random(token)) and "xxxxxx" not in token.lower()


def _prefixed(name: str, prefixes: str, spares: str) -> Rule:
    """A rule for tokens that open with one of these prefixes, split by "|"."""
    choices = prefixes.replace(".", r"\.")
    return Rule(
        name,
        prefixes.lower(),
        _START + rf"(?:{choices})[\w+=-]{{14,}}+(?:\.[\w-]{{6,}}+)*+",
        matched(_is_issued),
        catches=(f"use ⟦{prefixes.partition('|')[0]}{_BODY * 4}⟧.",),
        spares=(spares,),
    )


RULES = (
    _prefixed(
        "model provider token",
        "sk-|hf_|gsk_|xai-|pplx-|r8_|nvapi-|tvly-|lsv2_|pcsk_|csk-|fw_|jina_|api_org_|ABSK",
        "sk-learn-compatible-estimators and hf_hub_download_with_retry",
    ),
    _prefixed(
        "code host or registry token",
        "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|gldt-|glrt-|glptt-|glcbt-|gloas-|GR1348941|ATBB|ATATT"
        "|ATCTT|npm_|pypi-|rubygems_|dckr_pat_|dckr_oat_|CLOJARS_|AKCp|cmVmdGtu|sqp_|squ_|sqa_|bkua_|CCIPAT_",
        "npm_config_registry_override and ghp_" + "x" * 36,
    ),
    _prefixed(
        "cloud token",
        "AIza|ya29.|GOCSPX-|dop_v1_|doo_v1_|dor_v1_|hvs.|hvb.|dp.pt.|dp.st.|pul-|tskey-|nfp_|fo1_|HRKU-|LTAI"
        "|AKID|AQVN|y0_|sbp_|sb_secret_|pscale_|napi_|rnd_|vcp_|dapi|ops_ey|AGE-SECRET-KEY-|AVNS_",
        "rnd_number_generator_seed",
    ),
    _prefixed(
        "payment or service token",
        "sk_|rk_live_|rk_test_|whsec_|sq0atp-|sq0csp-|shpat_|shpss_|shpca_|shppa_|xoxb-|xoxp-|xoxa-|xoxr-"
        "|xoxs-|xoxc-|xoxe-|xapp-|SG.|xkeysib-|lin_api_|ntn_|figd_|PMAK-|NRAK-|glsa_|glc_|sntrys_|sntryu_"
        "|phx_|pat-na1-|pat-eu1-|CFPAT-|dt0c01.|pa_token_|pa_invite_",
        "task_runner_configuration_2024 and sk_buff_allocation_size",
    ),
    Rule(
        "AWS access key",
        "akia|asia",
        _START + r"(?:AKIA|ASIA)[A-Z\d]{16}\b",
        matched(),
        catches=("id ⟦AKIA" + "Q7" * 8 + "⟧ is live",),
        spares=("the ASIA region",),
    ),
    Rule(
        "AWS secret key beside its access key",
        "akia|asia",
        r"(?:AKIA|ASIA)[A-Z\d]{16}[^\0]{0,40}?[\s,:=\"']([A-Za-z\d/+]{40})(?![\w/+])",
        matched(lambda value: not value.islower()),
        catches=("⟦AKIA" + "Q7" * 8 + f"⟧,⟦{_BODY * 4}⟧",),
        spares=("Asia runs commit " + "3f9a1c07be" * 4,),
    ),
    Rule(
        "token with a prefix that also opens common words",
        "key-|secret_|re_|-us",
        r"(?a)\b(?:key-[\da-f]{32}|secret_[^\W_]{40,}|re_[^\W_]{8}_[^\W_]{24}|[\da-f]{32}-us\d+)\b",
        matched(is_random),
        catches=("mail with ⟦key-" + "3f9a1c07" * 4 + "⟧",),
        spares=("a key-value store",),
    ),
    Rule(
        "JSON web token",
        "eyj",
        r"(?a)eyJ[\w=-]{10,}+((?:\.{1,2}[\w=-]++)*+)",
        lambda match: [match.span()] if len(match[1]) > 8 else [],
        catches=(f"got ⟦eyJ{_BODY * 2}.eyJ{_BODY}.{_BODY}⟧.",),
        spares=("a JWT starts with eyJ and has three parts",),
    ),
    Rule(
        "Telegram bot token",
        ":aa",
        r"(?a)\d{6,12}:AA[\w-]{30,}",
        matched(),
        catches=("/bot⟦123456789:" + f"AA{_BODY * 3}abc⟧/getMe",),
        spares=("MAC 00:11:22:AA:BB:CC",),
    ),
    Rule(
        "Discord or Entra secret",
        "discord|8q~|7q~",
        r"(?a)\b[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}|[\w.~-]{3}[78]Q~[\w.~-]{31,34}",
        matched(is_random),
        catches=(f"Discord: ⟦M{_BODY * 2}abc.Gh1jKl.{_BODY * 3}⟧",),
        spares=("the Discord bot lives in bot.main.run",),
    ),
    Rule(
        "webhook address",
        "hooks.|/webhook|/hook/",
        r"(?a)(?:hooks\.(?:slack|zapier)\.com/\w+|discord(?:app)?\.com/api/webhooks"
        r"|office\.com/webhook\w{0,2}|/bot/v2/hook)/([\w/@-]{16,})",
        matched(lambda value: "XXXXXX" not in value),
        catches=("https://hooks.slack.com/" + f"services/⟦T01/B02/{_BODY * 2}⟧",),
        spares=("https://api.slack.com/messaging/webhooks",),
    ),
    Rule(
        "private key, whole or cut off",
        "private key",
        r"(?:-{4,5} ?)?BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)? ?-{0,5}"
        r"(?:(?:\s|\\+[rn])++(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,120})*+"
        r"(?:(?:[\s\"',>]|\\+[rn])*+[A-Za-z\d+/=]{16,}+)++"
        r"(?:(?:[\s\"',>.…A-Za-z\d+/=]|\\+[rn]){0,80}+-{4,5} ?END [A-Z\d ]{1,40}-{0,5}"
        r"|(?:\n|\\n)[A-Za-z\d+/=]++(?![^\n\"]))?",
        matched(),
        catches=(
            "⟦-----BEGIN RSA " + f"PRIVATE KEY-----\n{_BODY * 6}\nab==\n-----END RSA PRIVATE KEY-----⟧ ok",
            '"⟦-----BEGIN ' + f'PRIVATE KEY-----\\n{_BODY * 6}\\n-----END PRIVATE KEY-----⟧\\n"',
            "⟦-----BEGIN OPENSSH " + f"PRIVATE KEY-----\n{_BODY * 7}\nb3Bl⟧\nand it was cut off",
        ),
        spares=("The file must start with -----BEGIN " + "PRIVATE KEY----- to load.",),
    ),
    Rule(
        "private key without its first line",
        "private key-",
        r"(?m)^(?:[A-Za-z\d+/=]++\n)++(-----END [A-Z ]{0,20}PRIVATE KEY)?",
        lambda match: [(match.start(), match.start(1) - 1)] if match[1] and is_random(match[0][:32]) else [],
        catches=(f"⟦{_BODY * 6}\nab==⟧\n-----END PRIVATE KEY-----",),
        spares=("It ends with\n-----END PRIVATE KEY-----",),
    ),
    Rule(
        "PuTTY private key",
        "private-lines",
        r"Private-Lines: \d+\s+([A-Za-z\d+/=]++(?:\n[A-Za-z\d+/=]++(?![^\n]))*+)",
        matched(),
        catches=(f"Private-Lines: 2\n⟦{_BODY * 6}\nab==⟧\nPrivate-MAC",),
        spares=("Private-Lines gives the count",),
    ),
    Rule(
        "password hash",
        "$2a$|$2b$|$2y$|$argon2|$6$|$apr1$",
        r"\$(?:2[aby]|argon2i?d?|6|apr1)\$[\w$./+=,]{28,}(?<![.,])",
        matched(),
        catches=(f"admin:⟦$2b$12${_BODY * 5}⟧",),
        spares=("bcrypt hashes start with $2b$12$",),
    ),
)
