"""Statements that are false on purpose. A cue counts only if it belongs to the claim, or heads its list."""

from __future__ import annotations

from bisect import bisect_right

from mathtypos.kernel.tree import Link
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.judgement import Span, Spanned
from mathtypos.reasoning.patterns import lazy

_FALSE = (
    r"false|untrue|wrong|incorrect(?:ly)?|invalid|impossible|absurd\w*|nonsens\w+|contradict\w+|inconsistent"
    r"|erroneous\w*"
    r"|mistak\w+|falla\w+|falsch|faux|fausse|fals[oa]|incorrect[oa]|errad[oa]|widerspruch|неверн\w+|ложн\w+"
    r"|противореч\w+"
)
_NOT_SO = (
    r"(?:is|are|was|does|do|did|can|could|will|would)(?: clearly| obviously| also| still)?(?: ?not|n['’]t"
    r"| never)"
    r" (?:a |an |be |always |generally )?(?:true|correct|right|valid|possible|hold|work|satisf\w+|equal"
    r"(?! to)|the case|solution|happen|make sense)"
    r"|not (?:true|correct|valid|possible|satisfied|equal(?! to)|a solution)|never true|no solution|fails\b"
)
_CROSS = r"[❌✗✘✖🚫⛔]|\\xmark|\\bot\b|\\lightning|错|矛盾|不成立|不对|不正确"
_CLOSERS = r"(?:[\s$*_`}\"”'’&]|\\[)\]\\,; ]|\\q?quad|\\end\{\w+\*?\}|\\text\w*\{)*"

_SUPPOSED = lazy(
    r"(?i)(?:\b(?:suppos\w+|assum\w+|pretend\w*|imagin\w+|if|whether|unless|angenommen|supposons|supongamos"
    r"|предположим|если)|假设|如果)"
    r"(?: (?:that|we|you|instead|now|also|for contradiction|for a moment|had|have|say|said|write|wrote|claim"
    r"|it were true|dass|que)\b,?)*\W*$"
)
_CALLED_WRONG = lazy(
    rf"(?i)\b(?:{_FALSE}|errors?|misconception|typo|blunder|trap|pitfall|tempt(?:ed|ing)|naive\w*|joke|myth"
    r"|bogus"
    r"|hallucinat\w+|fehler|erreur|ошибк\w+"
    r"|(?:not|never|n['’]t) (?:true|the case|write|say|mean|imply|follow|conclude))\b"
    rf"|{_CROSS}"
)
_REPORTED = lazy(
    r"(?i)\b(?:claim(?:s|ed|ing)?|believ\w+|think(?:s|ing)|thought|insist\w*|wrote|writ(?:es|ing|ten)|said"
    r"|say(?:s|ing)"
    r"|answered|asserts?|would (?:mean|give|imply|have|get|lead to|require|need|force|make|yield)|(?:not"
    r"|never|n['’]t) have"
    r"|instead of|rather than|prov(?:e[sd]?|ing)|proof|flags?|underlines?|catch(?:es)?|rejects?)"
    r"(?: (?:that|down|us|me|you|things like|something like))*\W{0,8}$"
)
# "He writes 6 * 2 = 12 pages" reports pages, not an equation.
_COUNTS_SOMETHING = lazy(
    r"(?:[ $*}]|\\\))*(?!(?:and|but|so|which|is|on|in|instead|because|or|when|as|for|with|to|while"
    r"|then)\b)[a-z]{2}"
)
# What takes a cue for itself, so that it does not reach the claim.
_CLAUSE_BREAK = lazy(
    r"(?is).*(?:\b(?:so|but|because|since|therefore|thus|hence|actually|really|should (?:be|read)|in fact"
    r"|correct(?:ed|ion|ly)?)\b|, (?:he|she|they|we|it|the|there)\b|[;✅✓])"
)
_NOUN_USE = lazy(
    r"(?i)(?:\d+|standard|relative|absolute|percent(?:age)?|margin of|of|the|total|squared?|more|many) "
    r"(?:errors?|mistakes|wrong|incorrect|false|invalid|bugs?)\b(?! (?:is to|of writing|claim|statement"
    r"|equation|sum|step|identity))"
    r"|false (?:positive|negative)|(?:wrong|incorrect) (?:answers|questions)|(?:answers|questions) (?:wrong"
    r"|incorrect\w*)|error (?:rate|bar|term)"
)
_REJECTED = lazy(
    rf"(?i)(?: ?[^\W\d]+){{0,2}}?{_CLOSERS}(?:\?|？|[-–—,;:.!(\[→⇒|，。（\s]*{_CLOSERS}(?:\\(?:implies|Rightarrow"
    rf"|rightarrow|to)\b{_CLOSERS})?\(?"
    rf"(?:{_CROSS}|(?:no|nope)\b(?! \w|\W+wait)|(?:(?:but|and|however|clearly|obviously|of course),? )*(?:"
    r"(?:which|this|that|it)(?: (?:equation|statement|result|equality|inequality|last \w+))?(?:['’]s)? )?"
    r"(?:(?:is|was|are|would be|leads to|gives|yields|results in|ist|est|es|это) )?(?:(?:clearly|obviously"
    r"|also|again|plainly|simply|always|of course|a|an|un|une|ein) )*"
    rf"(?:{_FALSE}|error|{_NOT_SO})))"
)
_COUNTS_WRONG_THINGS = lazy(r" (?:\w+ )?(?:(?:false|wrong|incorrect|invalid) \w+s|errors|mistakes)\b")
_EXERCISE = lazy(
    r"(?i)true or false|true/false|right or wrong|correct or (?:not|incorrect)|\bT/F\b|richtig oder falsch"
    r"|vrai ou faux|verdadero o falso|判断"
    r"|\b(?:find|spot|fix|correct|identify|locate|circle|explain|catch|mark|grade)\b[^.\n]{0,30}\b(?:errors?"
    r"|mistakes?|flaws?|wrong|incorrect|false|slips?|typos?)"
    r"|(?:^|[.:#*] ?)\s*which\b[^.\n]{0,60} (?:right|correct|true|false|wrong|incorrect|holds?)\b|what"
    r"(?:['’]s| is| went) wrong"
    r"|\b(?:common|typical|frequent|classic|student|these|following)\b[^.\n]{0,20}\b(?:errors|mistakes?"
    r"|pitfalls|false|wrong|incorrect)"
    r"|misconception|fallac|(?:false|fake|bogus|wrong|flawed|invalid) (?:proof|statement|example|answer"
    r"|solution|equation|identit|sum)|errata|non-?examples?"
    r"|^\W*(?:wrong|incorrect|bad|mistakes?|errors|don['’]t)\W*$"
)
_HEADING = lazy(r"(?m)^(?:#{1,6} .*|\*\*[^*\n]+\*\*:?[ \t\r]*$|\\(?:sub)*(?:section|paragraph)\*?\{.*)")
_ITEM = lazy(
    r"[ \t>]*(?:[-*+•] |\d+[.)] |\(?[A-Za-z][.)] |\\item|\||\$\$|\\\[|\\begin|\\end|\\\]|[\d($]|\\\()"
    r"|[ \t]{2,}|\s*$|\s*>"
)
_CHOICE = lazy(r"[ \t>]*(?:[-*+] )?(?:\**\(?[A-E][.)]\**|\[[ x]\]) [^\n]{0,4}$")
_QUOTED_BEFORE = lazy(r"(?:[\"“„«‘]|``|(?<!\w)')[$*\\( ]{0,3}$")
_QUOTED_AFTER = lazy(r"[$*\\).,!]{0,4}[\"”»’']")
_TRIAL = lazy(
    r"(?i)\b(?:try|trying|test\w*|check\w*|verif\w+|see if|need\w*|want|must|should|requir\w+|satisf\w+"
    r"|condition|if|for|when|case|substitut\w+|plug\w*|becomes|gives|get)\b"
)
_UNDEFINED = lazy(r"(?i)undefined|indeterminate|infinit|\\infty|∞|by zero|convention|not defined|NaN|define")
_LIST_REACH = 3000


def excuse(document: Document, claim: Spanned) -> str | None:
    """Why a false claim is no mistake, if the text shows that it is meant."""
    if isinstance(claim, Link) and claim.position >= 0:
        chain = document.chain(claim)
        claim = Span(chain[0].start, chain[-1].end)
    lead = document.lead(claim)
    if _SUPPOSED.search(lead[-80:]):
        return "it is a supposition"
    tail = document.after(claim, 140)
    if (_REJECTED.match(tail) and not _COUNTS_WRONG_THINGS.match(tail)) or _is_question(document, claim):
        return "the text questions it or calls it false"
    if _QUOTED_BEFORE.search(lead[-6:]) and _QUOTED_AFTER.match(document.text, claim.end):
        return "it is a quotation"
    own_clause = _CLAUSE_BREAK.sub("", lead, count=1)
    is_reported = _REPORTED.search(own_clause[-60:]) and "$" not in document.source(claim)
    if (is_reported and not _COUNTS_SOMETHING.match(document.text, claim.end)) or _CALLED_WRONG.search(
        _NOUN_USE.sub("", own_clause)
    ):
        return "the text reports it as someone's error"
    if _CHOICE.match(document.before(claim, 30).rpartition("\n")[2]) or _is_in_exercise(document, claim):
        return "it is an item to be judged by the reader"
    return None


_QUESTION_OPENS = lazy(r"(?i)\W*(?:is|are|does|do|why|how (?:can|come)|can|could|would|did|was|what if)\b")
_QUESTION_CLOSES = lazy(r"[^.!\n]{0,120}\?")


def _is_question(document: Document, claim: Spanned) -> bool:
    return bool(
        _QUESTION_OPENS.match(document.lead(claim)) and _QUESTION_CLOSES.match(document.text, claim.end)
    )


def _headings(document: Document) -> list[tuple[int, str]]:
    return [(match.start(), match[0][:200]) for match in _HEADING.finditer(document.text)]


def heading(document: Document, claim: Spanned) -> str:
    """The heading that the claim stands under."""
    headings = document.derived(_headings)
    index = bisect_right(headings, claim.start, key=lambda entry: entry[0]) - 1
    return headings[index][1] if index >= 0 else ""


def _is_in_exercise(document: Document, claim: Spanned) -> bool:
    if _EXERCISE.search(heading(document, claim).lstrip("# ")) or _EXERCISE.search(document.lead(claim)):
        return True
    *earlier, own = document.before(claim, _LIST_REACH).split("\n")
    if own.lstrip().startswith("|") and _column_says_wrong(earlier, own):
        return True
    return bool(_EXERCISE.search(list_head(document, claim)))


def list_head(document: Document, claim: Spanned) -> str:
    """The sentence that introduces the list, table or run of formulas that the claim is in."""
    *earlier, own = document.before(claim, _LIST_REACH).split("\n")
    if not _ITEM.match(own):
        return ""
    head = next((line for line in reversed(earlier) if not _ITEM.match(line)), "")
    return head[-200:].rstrip().rpartition(". ")[2]


_WRONG_COLUMN = lazy(
    rf"(?i)\b(?:{_FALSE}|errors?|claim\w*|statement|input|slip|example|misconception|bad)\b|{_CROSS}"
)


def _column_says_wrong(earlier: list[str], own: str) -> bool:
    rows = []
    for line in reversed(earlier):
        if not line.lstrip().startswith("|"):
            break
        rows.append(line)
    cells = rows[-1].split("|") if rows else []
    column = own.count("|")
    return column < len(cells) and bool(_WRONG_COLUMN.search(cells[column]))


def trial(document: Document, link: Link) -> str | None:
    """A comparison that is being tried out is as likely to fail as to hold."""
    return "it is a test of a condition" if _TRIAL.search(document.paragraph_lead(link)[-200:]) else None


def undefined_on_purpose(document: Document, link: Link) -> str | None:
    return "the text knows that it is undefined" if _UNDEFINED.search(document.paragraph(link)) else None
