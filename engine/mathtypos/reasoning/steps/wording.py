"""How the words between two statements join them."""

from __future__ import annotations

from enum import Enum, auto

from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps.statements import Statement

_LONGEST_GAP = 240
_MAX_OTHER_WORDS = 5


class Way(Enum):
    APART = auto()  # nothing says that the second comes from the first
    LISTED = auto()  # "and", a comma
    ADJACENT = auto()  # the next line, with no words
    INFERRED = auto()  # "so", "⟹"
    REWORKED = auto()  # "simplifying", "dividing both sides by 3"
    COMBINED = auto()  # "substituting", "adding the equations"


_MARKUP = lazy(
    r"\\(?:begin|end)\{\w+\*?\}|\\(?:tag|label)\{[^}]*\}|\\(?:text\w*|mathrm|mbox|boxed|q?quad|displaystyle|nonumber|notag|intertext)\b"
    r"|\\[()\[\],; ]|[$*&{}_]|(?<=\n) *> ?"
)
_STEP_LABEL = lazy(
    r"(?im)(?:^#+ *)?\bstep \d+|^ *(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th),"
)
_ARROW = lazy(
    r"\\(?:implies|Rightarrow|Longrightarrow|iff|Leftrightarrow|Longleftrightarrow|therefore)\b|[⟹⇒⇔⟺∴]|=>"
)
_WEAK_ARROW = lazy(r"\\(?:rightarrow|longrightarrow|to)\b|→|->")
_WORD = lazy(r"(?<![\\\w])[^\W\d_]{2,}(?:['’]s)?")
_REWORKS = lazy(
    r"simplif|expand|rearrang|distribut(?:e|ing)\b|factor(?:ing|i[sz]\w+|s (?:as|into|to)\b| (?:out|the|this|it)\b|ed\b)"
    r"|(?:both|each|other|one|left|right)(?:[- ]hand)? sides?\b(?! of (?:the|a) (?!equa|inequ))|like terms|cross.multipl|isolat"
    r"|\bsolv(?:e|ing)\b|rewrit|reduces to|equivalent|cancel|(?:divid|multiply)\w* (?:\w+ ){0,3}?(?:by|through|out)\b"
    r"|(?:combin|collect|group|mov)\w+ (?:\w+ ){0,3}terms|common denominator|complet\w+ the square|clear\w* (?:the )?(?:fraction|denomin)"
    r"|quadratic formula|^\W*(?:subtract|add)(?:ing)? [-\d]"
)
_ALGEBRA = lazy(
    r"simplif|expan|rearrang|distribut|factor|multipl|divid|subtract|add|isolat|solv|rewrit|reduc|cancel|combin|collect|group|mov"
    r"|eliminat|clear|cross|equivalent|complet|squar|quadratic|linear|standard|form|formula|expression|variable|constant|fraction"
    r"|denominator|numerator|parenthes|bracket|common|term|side|both|each|left|right|hand|like|all|one|on|out|through|inside|zero|rid|need"
)
_COMBINES = lazy(
    r"substitut|\bplug|\binsert|\bputting\b|(?:add|subtract|combin|solv|equat)\w* [^.]{0,40}?(?:equations|system|simultaneous)"
    r"|(?:add|subtract)\w* (?:the )?(?:\w+ )?equation\b|(?:add|subtract)\w* (?:them|these|the two|\(\d\))|by elimination"
)
# Words that turn to another case, another equation, another quantity or another kind of number.
_TURNS = lazy(
    r"\b(?:cases?|if|when|whenever|unless|suppos\w+|assum\w+|try|trying|test\w*|check\w*|verif\w+|similarly|likewise|another|different"
    r"|instead|otherwise|but|however|whereas|while|either|alternativ\w+|examples?|exercises?|problems?|questions?|parts?|new|consider\w*"
    r"|approx\w*|neglect\w*|ignor\w+|estimat\w+|round\w*|small|limit\w*|convert\w*|conversion|units?|percent\w*|degrees?|radians?"
    r"|mod|modulo|deriv\w+|differentiat\w+|integra\w+|replac\w+|shift\w*|translat\w+|reflect\w*|swap\w*|interchang\w+|inverse|scal\w+"
    r"|normali[sz]\w+|updat\w+|coefficients of|compar\w+|wrong|mistake\w*|errors?|incorrect\w*|correct\w*|wait|oops|not|cannot|no"
    r"|let(?!['’]s| us)|defin\w+|denot\w+|set(?:ting)?(?! (?:the|it|up))|for (?:the|an?|each|all|every|any)\b)\b|n['’]t\b|\?|(?m:^ *#)"
)
# The words end so that what follows is their object, and not their outcome.
_ANNOUNCES = lazy(
    r"\b(?:substitut\w+|plug\w*|in|into|for|where|from|by|of|with|at|solv\w+|simplify|expand|subtract\w*|add\w*|equation) *$"
)
_DISPLAYED = lazy(r"(?:\\\[|\$\$|\\begin\{\w+\*?\})\s*$")
_ELSEWHERE = lazy(
    r"\b(?:first|second|third|last|other|original|next|remaining|given|earlier|latter|former|initial) (?:\w+ )?(?:equation|inequalit|condition|factor\b|relation|constraint|one\b|line|root|solution)"
    r"|\b(?:equation|eq\.|inequality) ?\(?\d|\b(?:using|use|since|because|know\w*|recall\w*|given|equations|system|identity|squar(?:e|ing) (?:both|each))\b"
)
_SQUARES = lazy(r"squar(?:e|ing)\b")
_NUMBERED_ITEM = lazy(r"\n *(?:\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]|\\item) ")
_INFERS = frozenset(
    [
        "so",
        "thus",
        "therefore",
        "hence",
        "then",
        "gives",
        "give",
        "giving",
        "yields",
        "yielding",
        "get",
        "obtain",
        "implies",
        "implying",
        "means",
        "meaning",
        "becomes",
        "follows",
        "leads",
        "leaving",
        "leaves",
        "results",
        "find",
        "conclude",
        "whence",
        "solution",
        "solutions",
        "root",
        "roots",
    ]
)
_FILLERS = frozenset(
    [
        "we",
        "us",
        "you",
        "it",
        "this",
        "that",
        "which",
        "the",
        "and",
        "now",
        "finally",
        "next",
        "is",
        "are",
        "be",
        "has",
        "have",
        "to",
        "in",
        "as",
        "of",
        "for",
        "can",
        "see",
        "let's",
        "let",
        "must",
        "will",
        "equation",
        "inequality",
        "result",
        "resulting",
        "value",
        "answer",
        "final",
        "further",
        "only",
        "unique",
        "two",
        "turn",
        "our",
        "above",
        "from",
        "with",
        "by",
        "at",
        "arrive",
        "calculate",
        "calculating",
        "compute",
        "computing",
        "evaluate",
        "evaluating",
        "perform",
        "performing",
        "calculation",
        "multiplication",
        "division",
        "addition",
        "subtraction",
        "arithmetic",
        "or",
        "its",
        "an",
    ]
)
_WORKS_OUT = frozenset(
    ["calculate", "calculating", "compute", "computing", "evaluate", "evaluating", "perform", "performing"]
)
_COMBINING = frozenset(
    [
        "substitute",
        "substituting",
        "substituted",
        "substitution",
        "plug",
        "plugging",
        "plugged",
        "insert",
        "inserting",
        "put",
        "putting",
        "into",
        "back",
        "these",
        "those",
        "them",
        "values",
        "known",
        "given",
        "expression",
        "expressions",
        "formula",
        "equations",
        "system",
        "simultaneously",
        "add",
        "adding",
        "subtract",
        "subtracting",
        "together",
        "first",
        "second",
        "third",
        "original",
        "other",
        "either",
        "one",
        "both",
        "eliminate",
        "eliminating",
        "elimination",
        "solve",
        "solving",
        "simplify",
        "simplifying",
        "combine",
        "combining",
        "equating",
        "using",
        "use",
        "found",
        "determine",
        "sides",
        "eq",
    ]
)
_NEW_SUBJECT = lazy(
    r"\b(?:for|or|at|with|after|second|third|other)\b(?! (?:the )?equation|\s+[a-z]\b)|\n *\(?[a-z\d]{1,2}[.)] |\\item"
)
_NEW_SCOPE = lazy(
    r"(?i)\n *#+ (?!step)|\\(?:sub)*section|\\begin\{(?:prob|ex)|\\item|\n *\(?[a-z]\) "
    r"|\b(?:case|example|exercise|problem|question|part|another|different|new)\b"
)
_INTRODUCES = lazy(
    r"\b(?:with|when|for|at|if|given|given that|since|using|let|letting|taking|setting|substitut\w+|plug\w* in|putting)[\s:]*$"
)


def plain(gap: str) -> str:
    """Lower case, without math delimiters, emphasis and step numbers."""
    return _STEP_LABEL.sub(" ", _MARKUP.sub("", gap)).lower()


def way_between(first: Statement, second: Statement) -> Way:
    if second.start - first.end > _LONGEST_GAP:
        return Way.APART
    gap = first.document.text[first.end : second.start]
    has_arrow = bool(_ARROW.search(gap))
    text = plain(_ARROW.sub(" ", gap) if has_arrow else gap)
    words = _WORD.findall(text)
    if not words:
        return _without_words(text, has_arrow)
    if _TURNS.search(text) or (_ANNOUNCES.search(text) and not _DISPLAYED.search(gap)):
        return Way.APART
    if _COMBINES.search(text):
        return Way.COMBINED if _is_only_combining(text, words) else Way.APART
    if _ELSEWHERE.search(_SQUARES.sub("", text)):
        return Way.APART
    if _REWORKS.search(text):
        return Way.REWORKED if _keeps_to_algebra(words) else Way.APART
    return _with_small_words(text, words, has_arrow, first)


def _keeps_to_algebra(words: list[str]) -> bool:
    """Many other words tell a story, which may bring in an equation of its own."""
    others = [
        word for word in words if word not in _FILLERS and word not in _INFERS and not _ALGEBRA.match(word)
    ]
    return len(others) <= _MAX_OTHER_WORDS


def _without_words(text: str, has_arrow: bool) -> Way:
    rest = _WEAK_ARROW.sub("", text)
    if rest.strip(" \t\r\n\\.,;:") or rest.count("\n") > 4:
        return Way.APART
    if has_arrow:
        return Way.INFERRED
    if rest != text:
        return Way.ADJACENT
    return Way.ADJACENT if "\n" in rest or "\\\\" in rest or not rest.strip() else Way.LISTED


def _is_only_combining(text: str, words: list[str]) -> bool:
    return all(word in _COMBINING or word in _FILLERS or word in _INFERS for word in words)


def _with_small_words(text: str, words: list[str], has_arrow: bool, first: Statement) -> Way:
    if words in (["and"], ["or"]):
        return Way.LISTED
    if not all(word in _INFERS or word in _FILLERS for word in words) or _NUMBERED_ITEM.search(text):
        return Way.APART
    if any(character.isdigit() for character in text):
        return Way.APART
    lead = plain(first.document.lead(first))
    poses = "solution" in lead or "root" in lead
    if not (has_arrow or poses or _INFERS.intersection(words) or _WORKS_OUT.intersection(words)):
        return Way.APART
    if "." in text or "\n\n" in text:
        return Way.INFERRED
    if _COMBINES.search(lead):
        return Way.COMBINED
    return Way.REWORKED if _REWORKS.search(lead) else Way.INFERRED


def says_squaring(gap: str) -> bool:
    return bool(_SQUARES.search(gap.lower()))


def turns(text: str) -> bool:
    """Whether the words start something new, so that what stood before them may no longer hold."""
    text = plain(text)
    return bool(_TURNS.search(text) or _NEW_SUBJECT.search(text))


def ends_scope(gap: str) -> bool:
    """A heading, a new case or a new problem."""
    return bool(_NEW_SCOPE.search(gap))


def introduces_values(lead: str) -> bool:
    return bool(_INTRODUCES.search(plain(lead[-60:])))
