"""Telling a question that wants an answer from a rule or a request that is put as one."""

import re
from itertools import pairwise

_CLAUSE = re.compile(r"(?:[^\n.,;:!?。，；：！？]|[.,:](?=\w))+[.,;:!?。，；：！？]*")
_LEAD = r"\W*(?:(?:and|so|but|also|btw|ok|hm+|wait|hey|then|or)\b\W*)*"
_AUXILIARY = r"(?:is|are|was|were|does|did|do|should|shall|would|will|can|could|have|has)(?:n'?t)?"
_OPENS_A_QUESTION = re.compile(
    rf"(?i){_LEAD}(?:why\b|(?:what|how|where|who)(?:'?s| about| come| if| many| much)\b"
    rf"|(?:what|how|where|when|who) {_AUXILIARY}\b|(?:what|which) (?:\w+ ){{1,2}}(?:do|does|did|should|are we)\b"
    rf"|(?!do (?:it|this|that|the)\b|(?:have|has) (?:it|this|that|the)\b|don'?t)"
    rf"{_AUXILIARY} (?:we|you|u|i|it|this|that|there|they|the|our)\b|(?:is|are|does) \w|any idea)"
)
_ENDS_A_QUESTION = re.compile(r"(?:[?？][!?)]*|[吗嗎]|か。?)\s*$")
_SETS_THE_SCENE = re.compile(rf"(?i){_LEAD}(?:for|in|on|if|when|about|re|quick|question|just curious)\b|\W*or\b")
# What is asked for politely, recalled with reproach, or said as settled within the question.
_STATES = re.compile(
    rf"(?i)^{_LEAD}(?:(?:can|could|would|will) (?:you|u)\b(?! (?:tell|explain|check|confirm|remind|see|recommend)\b)"
    r"|(?:can|could) we\b|please\b|pls\b|always\b|never\b|don'?t\b|можешь|давай|请|請)"
    r"|\b(?:i|we) (?:\w+ )?(?:told|said|agreed)\b|\bdidn'?t (?:i|we) (?:say|tell|agree)\b|\bhow many times\b"
    r"|(?<!\bdo )(?<!\bshould )(?<!\bshall )(?<!\bdid )(?<!\bwould )(?<!\bif )(?<!\bwhy )"
    r"\bwe (?:don'?t|do not|never|always|only)\b|\bwhen we (?:use|have)\b|я же|мы же"
)


def only_asks(text: str) -> bool:
    """Whether a text asks something, and none of its clauses states or requests anything."""
    clauses = [clause.strip() for clause in _CLAUSE.findall(text.replace("’", "'"))]
    asking = [bool(_OPENS_A_QUESTION.match(clause) or _ENDS_A_QUESTION.search(clause)) for clause in clauses]
    if not any(asking) or any(map(_STATES.search, clauses)):
        return False
    # In "why npm, we use pnpm here?" the mark belongs to the first clause.
    answered = any(
        _OPENS_A_QUESTION.match(before) and re.match(r"(?i)(?:we|i)\b", after) for before, after in pairwise(clauses)
    )
    others = (clause for clause, asks in zip(clauses, asking, strict=True) if not asks)
    return not answered and all(map(_says_nothing_alone, others))


def _says_nothing_alone(clause: str) -> bool:
    return bool(re.fullmatch(rf"(?i){_LEAD}", clause) or _SETS_THE_SCENE.match(clause)) and len(clause.split()) < 6
