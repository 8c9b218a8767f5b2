"""Values that a command puts into a store of secrets, whatever they are called there."""

import re

from passalong.text.secrets.rule import Rule, Span, following, matched, value_at
from passalong.text.secrets.values import is_literal_argument, words_of
from passalong.text.secrets.words import is_ordinary

# The arguments of one command. A quotation may hold what would otherwise end it.
_ARGUMENT = r"""(?:"[^"\n]{0,400}+"|'[^'\n]{0,400}+'|\\\n|[^\n|;&`])"""
_PAIR = re.compile(r"""(?:\s|--from-literal=)(["']?)(\w[\w.-]{0,80}+)=""")
# What is kept beside a secret without being one.
_OPEN = " user username login email host hostname port db database name region env url ttl namespace bucket level "


def _is_value(value: str) -> bool:
    return len(value) > 3 and is_literal_argument(value) and value[0] not in "-@" and value.lower() != "value"


def _pairs(match: re.Match[str]) -> list[Span]:
    text = match.string
    spans: list[Span] = []
    for pair in _PAIR.finditer(text, *match.span(1)):
        if (spans and pair.start() < spans[-1][1]) or f" {['', *words_of(pair[2])][-1]} " in _OPEN:
            continue
        if not pair[1]:
            spans += value_at(text, pair.end(), _is_value)
        elif (end := text.find(pair[1], pair.end(), match.end())) > 0 and _is_value(text[pair.end() : end]):
            spans.append((pair.end(), end))
    return spans


RULES = (
    Rule(
        "names and values for a store of secrets",
        "create secret|secrets set|secret set|vault kv |vault write secret",
        rf"\b(?:create secret|secrets? set|vault kv (?:put|patch)|vault write secret)\b({_ARGUMENT}{{1,800}}+)",
        _pairs,
        catches=(
            "kubectl create secret generic x --from-literal=live=⟦swordfish⟧ --from-literal=user=billing",
            "oc create secret generic x \\\n  --from-literal 'a=⟦two words⟧' --from-literal=b='⟦p&q;rs⟧' -n shop",
            "vault kv put -mount=secret shop stripe=⟦swordfish⟧ region=eu-west-1",
            "fly secrets set MAILER=⟦swordfish⟧ && make MODE=release",
        ),
        spares=(
            "kubectl create configmap x --from-literal=mode=fast",
            'kubectl create secret generic x --from-literal=live="$LIVE" --from-file=tls=cert.pem --dry-run=client',
            "vault kv put secret/shop cert=@cert.pem",
            "fly secrets set KEY=value",
        ),
    ),
    Rule(
        "option that holds the value for a store of secrets",
        "secret set|secretsmanager|securestring",
        rf"\b(?:gh secret set{_ARGUMENT}{{1,200}}?(?: -b ?| --body[ =]| <<< ?)"
        rf"|keyvault secret set{_ARGUMENT}{{0,200}}? --value[ =]"
        rf"|secretsmanager{_ARGUMENT}{{1,200}}? --secret-string[ =]"
        rf"|put-parameter(?={_ARGUMENT}{{1,400}}?SecureString){_ARGUMENT}{{0,200}}? --value[ =])",
        following(lambda value: _is_value(value) and not is_ordinary(value)),
        catches=(
            'gh secret set DEPLOY --repo a/b --body "⟦swordfish⟧"',
            "az keyvault secret set --vault-name v --name db --value ⟦swordfish⟧",
            "aws secretsmanager create-secret --name db --secret-string ⟦swordfish⟧",
            "aws ssm put-parameter --name /db --value ⟦swordfish⟧ --type SecureString",
        ),
        spares=(
            'gh secret set DEPLOY --body "$DEPLOY"',
            "gh variable set MODE --body fast",
            "aws ssm put-parameter --name /mode --value fast --type String",
        ),
    ),
    Rule(
        "name and then value for a store of secrets",
        "secrets set|--secret",
        r"(?:user-secrets set|pulumi config set --secret) [^\s-]\S{0,80}+ "
        r"|pulumi config set \S{1,80}+ (?=\S{1,200}+ --secret\b)",
        following(lambda value: _is_value(value) and not is_ordinary(value)),
        catches=('dotnet user-secrets set "Mail:Live" "⟦swordfish⟧"', "pulumi config set --secret live ⟦swordfish⟧"),
        spares=("pulumi config set region eu-west-1", "run dotnet user-secrets set for each of them"),
    ),
    Rule(
        "value piped to a store of secrets",
        "secret create|secrets create|secret set|secret put|secrets versions add|secrets:set",
        r"""\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) """
        r"""(?:"([^"\n]{1,400}+)"|'([^'\n]{1,400}+)'|([^\s|]{1,400}+))"""
        r" ?\| ?[\w -]{1,40}? secrets?[ :](?:create|set|put|versions add)",
        matched(_is_value),
        catches=("printf '⟦swordfish⟧' | docker secret create db -", "echo ⟦swordfish⟧ | npx wrangler secret put LIVE"),
        spares=('echo "$LIVE" | gh secret set LIVE', "cat key.pem | docker secret create tls -"),
    ),
)
