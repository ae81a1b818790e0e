"""Whether a claim is a whole clause. In "the sum of 3 and 4 is odd", "4 is odd" is not.

Only what is known to open or close a clause counts, so that an unknown wording is left unchecked.
"""

from __future__ import annotations

from mathtypos.reasoning.facts.wording import CUT, HEAD, MARKUP, TAIL, N, Wording, phrase
from mathtypos.reasoning.patterns import lazy

_CONNECTIVE = lazy(
    r"so|since|because|thus|hence|therefore|but|however|yet|then|also|now|here|indeed|clearly|obviously"
    r"|similarly"
    r"|likewise|finally|consequently|moreover|furthermore|additionally|although|though|while|whereas|actually"
    r"|means|know|see|notice|recall"
)
_ASSERTS_THAT = phrase(
    r"\b(?:not(?:e|ing)|notic(?:e|ing)|observ(?:e|ing)|know(?:ing)?|see|find|found|recall(?:ing)?|remember"
    r"|conclude|means|implies|shows|follows|given|fact|out|confirms|reali[sz]e|recogni[sz]e|us|clear|evident"
    r"|get|have) that\Z"
)
_ITEM_MARK = lazy(rf"(?:\A|\n)[ >]*(?:[-*+•]|#+|{N}[.)]|\\item|>)\Z")
_LAST_WORD = lazy(r"(?<![\w\\'-])[A-Za-z]+\Z")
_ENDS_A_CLAUSE = phrase(
    rf"(?:\bis(?: not)?(?: an?)? (?:prime|composite|even|odd|perfect \w+|(?:divisible by|\w+ of) {N}|{N})"
    rf"(?: number)?|=\s*+{N}|[a-z]{{3}}\s*+,|\)\s*+,)\s*+,?\Z"
)
_ENDS_A_SETTING = phrase(rf"(?:[=<>≤≥]|\\[lg]eq?|\b(?:step|case|try|trying|by|for))\s*+{N}\Z")
_CLOSES = phrase(
    r"[^\S\n]*+(?:\Z|[.!](?![\w.\x01])|[;。✓✅—]|:(?![\x01=])|\)(?![^\S\n]*+[-+*/^=])|\\\\|\\end"
    r"|(?-i:[A-Z][a-z])(?<=\v\x20..)"
    rf"|\n\s*+(?:\Z|[-*+#>]\s|(?-i:[A-Z])|{N})|\n[^\S\n]*+\n(?!\s*+[=+\\])"
    rf"|,(?!\s*+(?:{N}\s*+(?:,|\.|and\b|or\b)|(?:and|or) {N}\s*+[,.]|\.\.|…|\\[lc]?dots|\\pm|±|etc|or\b))"
    r"|\((?!\s*+(?:mod|in |base))(?<=\s\()|-\s++[a-z]{2})"
    r"|\s++(?:so|because|since|as(?! (?:an?|often|many|much)\b)|but|which|while|whereas|therefore|thus|hence"
    r"|too|either|itself|then|and(?! (?:an? (?:half|third|quarter|bit)|so on|\x01\x02*+\s*+[,.])))\b"
)
_FULL_STOP = phrase(
    r"[^\S\n]*+(?:\Z|\.(?![\w.\x01])|[;)]|(?-i:[A-Z][a-z])(?<=\v\x20..)|\n\s*+(?:\Z|\n|[-*+#]\s"
    r"|(?-i:[A-Z]))|,? (?:so|since|because)\b)"
)


def opens_clause(wording: Wording, start: int) -> bool:
    gap = wording.shape[:start]
    before = gap.rstrip()
    gap = gap[len(before) :]
    if not before or (gap and _ITEM_MARK.search(before[-12:])):
        return True
    if before[-1] in ".!?:;。⟹⇒∴—" or before.endswith(("\\implies", "\\Rightarrow", "\\therefore")):
        # The stop of "No. 12", "Fig. 3" or "1, 2, ... 9" ends no sentence, and "3:45" is one thing.
        is_abbreviation = before.lower().endswith(("..", " no.", "fig.", "eq.", "ex.", " p.", "vs."))
        return bool(gap) and not is_abbreviation
    if before[-1] == "(":
        return before[-2:-1] in ("", " ", "\n", "\v")
    if before[-1] == ",":
        return _comma_ends_a_clause(before[:-1].rstrip())
    if MARKUP in gap and wording.shape[start].isupper() and before.endswith((HEAD, TAIL)):
        return True
    if "\n" in gap and _starts_afresh(before, gap, wording.shape[start]):
        return True
    word = _LAST_WORD.search(before, max(len(before) - 14, 0))
    return bool(word and _word_opens(word[0].lower(), before))


def _comma_ends_a_clause(before: str) -> bool:
    """Or else it is inside a list, of which the claim's subject is only the end."""
    if before.endswith((HEAD, TAIL)):
        return bool(_ENDS_A_SETTING.search(before) or _ENDS_A_CLAUSE.search(before))
    word = _LAST_WORD.search(before, max(len(before) - 20, 0))
    return len(word[0]) > 1 if word else before.endswith((")", "e.g.", "i.e."))


def _starts_afresh(before: str, gap: str, first: str) -> bool:
    """A line break may only be wrapping a sentence."""
    if first.isupper() or before.endswith((HEAD, TAIL)):
        return True
    return before[-1] not in "+-*/=" + CUT and (gap.count("\n") > 1 or before.rpartition("\n")[2][:1] == "#")


def _word_opens(word: str, before: str) -> bool:
    if word == "that":
        return bool(_ASSERTS_THAT.search(before[-30:]))
    if word in ("and", "as"):
        rest = before[: -len(word)].rstrip()
        return not rest or rest.endswith((".", ":")) or bool(_ENDS_A_CLAUSE.search(rest))
    return bool(_CONNECTIVE.fullmatch(word))


def closes_clause(wording: Wording, end: int) -> bool:
    return bool(_CLOSES.match(wording.shape, end))


def closes_sentence(wording: Wording, end: int) -> bool:
    """Stricter, for the end of a list, which a comma or "and" might carry on."""
    return bool(_FULL_STOP.match(wording.shape, end))
