"""Whether the model took a slip back.

Reasoning models say "wait" all the time, so a cue alone is not enough. Either a retraction follows with no
other equation in between, or the model shows doubt and then gives the right value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from mathtypos.report import Finding

# How far after a slip a retraction that does not name it can stand.
_NEAR = 400
# How far before a recomputation its cue can stand.
_CUE_REACH = 600
# How far ahead a recomputation is looked for, so that many slips in one text stay linear.
_FAR = 50_000
_MAX_MENTIONS = 12
_REDO_LENGTH = 120

_THAT = (
    r"(?:that|this|which|it|the (?:above|last|previous)(?: \w+)?|my (?:\w+ )?(?:calculation|math|arithmetic))"
)
_FAULT = r"(?:mistake|error|slip|typo|miscalculation)"
_RETRACTION = re.compile(
    rf"""\b(?:
      {_THAT}(?:['’]s|[ ]is|[ ]was|[ ]seems|[ ]looks)(?:[ ]\w+ly)?[ ]
        (?:wrong|incorrect|off\b(?![ ]by)|not[ ](?:quite[ ])?(?:right|correct)|an?[ ]{_FAULT})
    | {_THAT}[ ](?:isn['’]t|wasn['’]t|can['’]t[ ]be|cannot[ ]be|does(?:n['’]t|[ ]not)[ ](?:seem|look))[ ]
        (?:quite[ ])?(?:right|correct)
    | (?:i|we)(?:['’]ve|[ ]have)?(?:[ ]just)?[ ](?:made[ ]an?[ ](?:\w+[ ])?{_FAULT}
        |mis(?:calculated|counted|added|spoke)|messed[ ](?:\w+[ ])?up|was[ ]wrong
        |got[ ](?:that|it|this)[ ]wrong)
    | there(?:['’]s|[ ]is|[ ]was)[ ]an?[ ](?:\w+[ ])?{_FAULT}
    | my[ ](?:mistake|bad|error) | (?:scratch|strike)[ ]that | w?h?oops | correction(?=\**:)
    | let[ ]me[ ](?:correct|fix)[ ](?:that|this|it|myself)
    | (?:wait|oh|hold[ ]on|actually|sorry|hmm+)[ ,.!…—–-]+no(?=[ ]?[,.!:;…—–-]) | no[ ,.!…—–-]+wait
    | (?:eso|esto)[ ](?:está[ ]mal|es[ ]incorrecto|no[ ]es[ ]correcto) | me[ ]equivoqué
    | c['’]est[ ](?:faux|incorrect) | je[ ]me[ ]suis[ ]trompée? | das[ ](?:ist[ ]falsch|stimmt[ ]nicht)
    | isso[ ]está[ ]errado | это[ ]неверно | я[ ]ошиб(?:ся|лась)
    )\b | 不对(?![称应吗]) | 算错了 | 我错了 | 間違えました
    """.replace(_THAT, _THAT.replace(" ", "[ ]")),
    re.IGNORECASE | re.VERBOSE,
)
_DOUBT = re.compile(
    r"\b(?:wait|actually|hold on|hmm+|sorry|apolog\w+|i meant?|or rather|should (?:be|have been)"
    r"|correct(?:ion|ing|ed)|(?:re-?|double[- ])(?:check|calculat|comput|do)\w*"
    r"|(?:check|try) (?:\w+ )?again|no(?=[,:!—])|espera|attendez)\b|等等|等一下|重新计算",
    re.IGNORECASE,
)
# "Let me see if I made a mistake" retracts nothing.
_HEDGE = re.compile(
    r"\b(?:if|whether|unless|maybe|perhaps|in case|suppose|(?:not|\w+n['’]t) think|doubt|not that|sure)\b"
    r"[^,.;:!?\n]*$|\b(?:is|was|did|have) $|对$",
    re.IGNORECASE,
)
# Someone else's answer, with its sentence and the verdict on it, or until the model speaks of itself.
_OWN_VOICE = r"\b(?:i|my|me|wait|w?h?oops|hmm+|sorry)\b"
_CLAUSE = rf"(?:(?!{_OWN_VOICE})(?:[^.!?\n]|\.(?=\d))){{0,200}}"
_HEARSAY = re.compile(
    rf"""\b(?:
      (?!(?:i|we|it|that|this|which|and|just|so|to|us|let|s|ve|have|had|should|would|might|may|could)\b)
        [^\W\d]+[ ](?:(?:would|might|may|could|will|often|sometimes|also|\w+ly)[ ]){{0,2}}
        (?:says?|said|thinks?|thought|claim(?:s|ed)?|believe[sd]?|guess(?:e[sd])?|writes?|wrote|answered
          |expect(?:s|ed)?|suggest(?:s|ed)?|insist(?:s|ed)?|argue[sd]?|assume[sd]?|told|got)
    | (?:people|students?|others|some|many|he|she|they|you|one)[ ](?:\w+[ ])?(?:gets?|answers?|gives?|picks?)
    | (?:common|popular|frequent|typical|naive|tempting|their|his|her|your|\w+['’]s)[ ](?:\w+[ ])?
        (?:answer|guess|result|mistake|error)(?=[ ](?:is|was|would|of)\b)
    | tempt(?:ing|ed)[ ]to | according[ ]to | (?:option|choice)[ ]\(?[a-e]
    )\b(?={_CLAUSE}\d){_CLAUSE}(?:[.!]\s+(?:(?:but|however|no),?[ ])?(?:that|this|it)\b{_CLAUSE})?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What leads up to a value given afresh, in plain spelling: "it is", "that's", "I mean", "No,".
_STATES = r"(?:(?:^|[^\W\d]{2}|[,.])=|['’]s (?:actually )?|\b(?:meant?|get) |^\w+[,:] )"
_SENTENCE_END = re.compile(r"[.!?](?=\s|$)|[\n。！？]|$")
_RELATION = re.compile(r"[=≈≡<>≤≥]|\\(?:approx|equiv|[lg]eq?)\b|\b(?:equals|is|gives|makes)\b")
_LAST_DIGITS = re.compile(r"\d{1,3}(?!\d)")
_EQUATION = re.compile(r"[=≈≡]|\\approx")
_SPELLINGS = (
    (re.compile(r"\\times|\\cdot|[×·⋅]|\btimes\b|(?<=\d) ?x ?(?=\d)"), "*"),
    (re.compile(r"\\div|÷|\bdivided by\b"), "/"),
    (re.compile(r"\bplus\b"), "+"),
    (re.compile(r"−|\bminus\b"), "-"),
    (re.compile(r"\b(?:is|equals|gives|makes|should be)(?: actually| really| equal to)?\b"), "="),
    (re.compile(r"\\(?:left|right|boxed|mathbf|[,;!()\[\]$])|\*\*|[$€£{}]|(?<=\d),(?=\d{3})"), ""),
    (re.compile(r"[ \t\u00a0]*([-+*/=^()])[ \t\u00a0]*"), r"\1"),
)


def is_retracted(slip: Finding, text: str, next_slip: int | None, later: Sequence[str] = ()) -> bool:
    """`next_slip` is where the text's following slip starts; `later` is what the model says after `text`."""
    near = text[slip.end : min(slip.end + _NEAR, len(text) if next_slip is None else next_slip)]
    left, right_value = _sides(slip, text)
    if _is_withdrawn(near, right_value):
        return True
    rest = "\n".join([text[slip.end : slip.end + _FAR], *later])[:_FAR]
    return right_value is not None and _is_redone(rest, left, right_value)


def _is_withdrawn(near: str, right_value: str | None) -> bool:
    """A retraction, or doubt and then the right value, before the model goes on to another equation."""
    equation = _EQUATION.search(near, _end_of_sentence(near, 0))
    reach = equation.start() if equation else len(near)
    near = _own_words(near)
    if any(cue.start() < reach for cue in _retractions(near[: reach + 60])):
        return True
    doubt = _DOUBT.search(near, 0, reach)
    if doubt is None or right_value is None:
        return False
    stated = rf"{_STATES}{re.escape(right_value)}(?![\w+*/^=(-]|\.\d)"
    return re.search(stated, _plain(near[doubt.start() : reach])) is not None


def _is_redone(rest: str, left: str, right_value: str) -> bool:
    """The same calculation with the right result, after some sign of doubt."""
    for start, end in islice(_mentions(rest, left, right_value), _MAX_MENTIONS):
        steps = r"(?:[^=\n]{1,80}=){0,4}?"
        redone = rf"(?<![\d.+*/^-]){re.escape(left)}={steps}{re.escape(right_value)}(?![\d+*/^]|\.\d)"
        if re.search(redone, _plain(_own_words(rest[start : end + 40]))):
            around = _own_words(rest[max(0, end - _CUE_REACH) : _end_of_sentence(rest, end)])
            if _DOUBT.search(around) or _retractions(around):
                return True
    return False


def _mentions(text: str, left: str, right_value: str) -> Iterator[tuple[int, int]]:
    """Stretches that end in the value's last digits and have the left side's. Digits survive any spelling."""
    value, operands = _LAST_DIGITS.findall(right_value), _LAST_DIGITS.findall(left)
    if not value or not left:
        return
    end = 0
    for _ in range(_MAX_MENTIONS**2):
        if not (end := text.find(value[-1], end) + 1):
            return
        start = max(0, end - _REDO_LENGTH - 2 * len(left))
        if all(operand in text[start:end] for operand in operands):
            yield start, end


def _own_words(text: str) -> str:
    """The text with its remarks on other people's answers blanked."""
    return _HEARSAY.sub(lambda remark: " " * len(remark[0]), text)


def _retractions(text: str) -> list[re.Match[str]]:
    return [
        cue
        for cue in _RETRACTION.finditer(text)
        if not _HEDGE.search(text[max(0, cue.start() - 60) : cue.start()])
        and not text.startswith("?", cue.end())
    ]


def _sides(slip: Finding, text: str) -> tuple[str, str | None]:
    """The slip's left side and its corrected right side, in plain spelling."""
    relation = _RELATION.search(text, slip.start, slip.end)
    fix = slip.fix
    if relation is None or fix is None or fix.start < relation.end():
        return "", (_plain(fix.text) or None) if fix else None
    corrected = text[relation.end() : fix.start] + fix.text
    return _plain(text[slip.start : relation.start()]), _plain(corrected) or None


def _end_of_sentence(text: str, start: int) -> int:
    end = _SENTENCE_END.search(text, start)
    return end.end() if end else len(text)


def _plain(text: str) -> str:
    for spelling, replacement in _SPELLINGS:
        text = spelling.sub(replacement, text)
    return text.strip()
