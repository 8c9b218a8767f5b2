"""Time of the write filter against size, on awkward text. Linear growth shows as a ratio near 4."""

import time

from passalong.text.clean import clean

SMALL, LARGE = 250_000, 1_000_000
ORDINARY = "Build the signed application as we did before. "
REPEATED = [
    ORDINARY,
    "a",
    "password ",
    "password=",
    "token=$A",
    "the password is ",
    'password="',
    "password: «",
    "key a1 ",
    "密码",
    "пароль от ",
    "log in with ",
    "creds a/",
    "mysql curl -u ",
    "set a.b",
    "--token ",
    "://a:",
    "sk-",
    "eyJ",
    "Cookie: a=",
    "BEGIN PRIVATE KEY-\nabc\n",
    "the password for a ",
    "password:\n```\n",
    "api_key is ",
    "auth_pass a\n",
    "   secret_",
    "${PASS:-",
    'variable "ab" {',
    "jwt.sign({",
    "otp A2",
    "ssid u: p:",
    "admin/",
    "для входа ",
    "a1b2是密",
    "freerdp lftp ",
    "webhook https://a/",
    "contraseña es a ",
    "パスワードは",
    "kubectl create secret a='",
    "curl -b a.sid=",
    "key = {0x1f, ",
    "seed phrase apple ",
    "токен для a ",
    "token\nabcdef\n",
    "<private ",
    "<private>",
    "\x1b]",
]


def seconds(unit: str, size: int) -> float:
    """Processor time to clean `size` characters of the repeated unit."""
    text = unit * (size // len(unit))
    started = time.process_time()
    clean(text)
    return time.process_time() - started


def main() -> None:
    """Print each input's growth, and its cost beside ordinary text of the same size."""
    ordinary = seconds(ORDINARY, LARGE)
    print(f"{'repeated text':52}{'4x the size':>12}{'to ordinary':>13}")
    for unit in REPEATED:
        seconds(unit, 100)  # Compiles the patterns.
        small, large = seconds(unit, SMALL), seconds(unit, LARGE)
        print(f"{unit!r:52}{large / small:11.1f}x{large / ordinary:12.1f}x", flush=True)


if __name__ == "__main__":
    main()
