"""Turns a stretch of folded text into tokens. What needs a token's neighbours is left to `phrases.py`."""

from __future__ import annotations

import re

from mathtypos.kernel.limits import MAX_DIGITS
from mathtypos.kernel.numerals import COMMA_ANY, COMMA_GROUPS, COMMA_SEPARATES, digits_end, read_numeral
from mathtypos.kernel.tokens import EDGE, Token
from mathtypos.kernel.tree import Region
from mathtypos.kernel.vocabulary import BREAK, IDEOGRAPH, LETTER, VOCABULARY

_L = f"A-Za-z{LETTER}"
# A word takes in an apostrophe's ending, a hyphenated part, and the digits of a name such as u8.
_WORD = re.compile(
    rf"[{_L}]{{3,}}(?:['_-][{_L}]+)*[0-9]*|[{_L}]{{1,2}}(?:'[a-z]+|-[{_L}]{{3,}})?|{IDEOGRAPH}+"
)
_LETTERS = re.compile(r"[A-Za-z]+")
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|[\s\S]?)")
_ARGUMENT = re.compile(r"\*? ?\{([^{}]{0,200})\}")
_ROW_SPACING = re.compile(r"\[[-0-9.]{1,6}[a-z]{2}\]")
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_LINE_MARKERS = re.compile(
    r"(?:(?:[-*+]|[0-9]{1,9}[.)]|#{1,6}|[A-Za-z]\)|\[[ xX]\])[ \t]+"
    r"|\((?:[0-9]{1,2}|[a-z])\) +(?=[0-9A-Za-z$]))+"
)
_PLAIN_INTEGER = re.compile(r"[1-9][0-9]*(?![0-9.,'_eE{\\]| [0-9])")
_LONGEST_PRODUCT_OF_LETTERS = 4
_WORDS = VOCABULARY.words


class Lexer:
    def __init__(self, text: str, syntax: str, *, quoted: bool = False, in_table: bool = False) -> None:
        self.text = text
        self.syntax = syntax
        self.quoted = quoted
        self.in_table = in_table
        self.tokens: list[Token] = [EDGE]
        self.spaced = True
        self.math = False
        self.depth = 0  # of round, square and angle brackets
        self.matrices: list[bool] = []  # for each open environment, whether it is one
        self.sized = -1  # where a \left or \big before the next token starts

    def emit(self, kind: str, value: str, start: int, end: int) -> int:
        if self.sized >= 0:
            start, self.sized = self.sized, -1
        self.tokens.append(Token(kind, value, start, end, self.spaced, self.math))
        self.spaced = False
        return end

    def prose(self, start: int, end: int, regions: list[Region]) -> None:
        """Reads prose. A math or code region in it becomes one bracketed operand."""
        if start == 0 or self.text[start - 1] == "\n":
            start = self.line_start(start, regions[0].start if regions else end)
        for region in regions:
            self.run(start, region.start, math=False)
            start = region.end
            if region.kind in ("inline", "display", "code"):
                self.emit("open", "$", region.start, region.inner_start)
                self.run(region.inner_start, region.inner_end, math=region.kind != "code")
                self.math = False
                self.emit("close", "$", region.inner_end, region.end)
            elif region.kind != "silent":
                self.emit("word" if region.kind == "opaque" else "stop", "", region.start, region.end)
        self.run(start, end, math=False)

    def run(self, position: int, end: int, *, math: bool) -> None:
        text = self.text
        self.math = math
        self.depth = 0
        while position < end:
            character = text[position]
            if character == " " or character == "\t":
                self.spaced = True
                position += 1
            elif "a" <= character <= "z" or "A" <= character <= "Z":
                position = self.letters(position, end) if math else self.word(position, end)
            elif "0" <= character <= "9" or (character == "." and self.starts_decimal(position, end)):
                position = self.number(position, end)
            elif character == "\n":
                position = self.newline(position, end)
            elif character == "\\":
                position = self.command(position, end)
            elif character in (LETTER, IDEOGRAPH):
                position = self.word(position, end)
            else:
                position = self.symbol(position, end)

    def newline(self, position: int, end: int) -> int:
        if not self.math:
            self.emit("stop" if self.in_table else "newline", "", position, position + 1)
        self.spaced = True
        if not self.math:
            return self.line_start(position + 1, end)
        return _skip(_QUOTE_MARKS, self.text, position + 1, end) if self.quoted else position + 1

    def line_start(self, position: int, end: int) -> int:
        if self.syntax == "latex":
            return position
        position = _skip(_QUOTE_MARKS, self.text, position, end)
        markers = _LINE_MARKERS.match(self.text, position, end)
        if markers:
            position = self.emit("stop", "item", position, markers.end())
            self.spaced = True
        return position

    def starts_decimal(self, position: int, end: int) -> bool:
        if position + 1 >= end or not "0" <= self.text[position + 1] <= "9":
            return False
        previous = self.tokens[-1]
        glued = not self.spaced and previous.kind in ("word", "number", "close", "unknown")
        return not glued

    def number(self, position: int, end: int) -> int:
        text = self.text
        previous = self.tokens[-1]
        if previous.kind == "fraction" and text[position] != ".":
            # \frac12 takes one digit for each argument.
            position = self.emit("number", text[position], position, position + 1)
            if position < end and "0" <= text[position] <= "9":
                position = self.emit("number", text[position], position, position + 1)
            return position
        if plain := _PLAIN_INTEGER.match(text, position, end):
            return self.emit("number", plain[0], position, plain.end())
        if self.math and previous.kind in ("power", "subscript"):
            stop = max(digits_end(text, position, end), position + 1)
            if not text.startswith(".", stop, end) or digits_end(text, stop + 1, end) == stop + 1:
                return self.emit("number", text[position:stop].replace(".", "0"), position, stop)
        value, stop = read_numeral(text, position, end, self.comma_role(position, end), self.math)
        return self.emit("number" if value else "unknown", value, position, stop)

    def comma_role(self, position: int, end: int) -> int:
        previous = self.tokens[-1]
        if previous.kind == "comma" and not self.spaced:
            return COMMA_SEPARATES
        if previous.kind == "open" and previous.value != "{" and self.tokens[-2].kind == "function":
            return COMMA_SEPARATES
        opener = self.tokens[-2] if previous.kind == "minus" else previous
        if opener.kind == "open" and opener.value == "vector":
            return COMMA_SEPARATES
        if self.math:
            return COMMA_GROUPS if self.depth else COMMA_ANY
        if self.depth and previous.kind in ("open", "minus"):
            after = digits_end(self.text, digits_end(self.text, position, end) + 1, end)
            if self.text.startswith((")", "]"), after, end):
                return COMMA_GROUPS
        return COMMA_ANY

    def word(self, position: int, end: int) -> int:
        text = self.text
        written = _WORD.match(text, position, end)
        word = written[0] if written else ""
        stop = position + len(word)
        for spelling, kind, value in _WORDS.get(word.lower(), ()):
            after = position + len(spelling)
            if after == stop or (after <= end and self.is_phrase(spelling, position, end)):
                return self.spelled(kind, value, position, after)
        if len(word) == 1 and word.isascii():
            return self.emit("letter", word, position, stop)
        return self.emit("word", word, position, stop)

    def is_phrase(self, spelling: str, position: int, end: int) -> bool:
        after = position + len(spelling)
        written = self.text[position:after]
        return written.lower() == spelling and not _LETTERS.match(self.text, after, end)

    def letters(self, position: int, end: int) -> int:
        stop = _skip(_LETTERS, self.text, position, end)
        run = self.text[position:stop]
        if len(run) == 1:
            return self.emit("letter", run, position, stop)
        if run in VOCABULARY.units and self.spaced and self.tokens[-1].kind == "number":
            return self.emit("text", run, position, stop)
        for spelling, kind, value in _WORDS.get(run.lower(), ()):
            if kind in ("function", "loose") and len(spelling) == len(run) and run != "tr":
                return self.emit(kind, value, position, stop)
        if run.isupper():
            return self.emit("letter", run, position, stop)
        if len(run) > _LONGEST_PRODUCT_OF_LETTERS:
            return self.emit("text", run, position, stop)
        for index in range(position, stop):
            self.emit("letter", self.text[index], index, index + 1)
        return stop

    def symbol(self, position: int, end: int) -> int:
        text = self.text
        character = text[position]
        if character == "%" and self.syntax == "latex":
            comment_end = text.find("\n", position, end)
            return end if comment_end < 0 else comment_end
        if character == "=" and text.startswith("===", position, end):
            while position + 1 < end and text[position + 1] == "=":
                position += 1
            return self.emit("stop", "", position, position + 1)
        if character == BREAK or (character == "|" and self.in_table and not self.math):
            return self.emit("stop", "", position, position + 1)
        if self.math and character in "!*~":
            self.spaced = self.spaced or character == "~"
            kind = "bang" if character == "!" else "times"
            return position + 1 if character == "~" else self.emit(kind, "", position, position + 1)
        for spelling, kind, value in VOCABULARY.symbols.get(character, ()):
            if text.startswith(spelling, position, end):
                return self.spelled(kind, value, position, position + len(spelling))
        return self.emit("unknown", "", position, position + 1)

    def spelled(self, kind: str, value: str, start: int, end: int) -> int:
        if kind == "open" or kind == "close":
            if value in ("(", "[", "vector"):
                self.depth = self.depth + 1 if kind == "open" else max(self.depth - 1, 0)
        elif kind == "superscript" or kind == "lowered":
            return self.small_digit(kind, value, start, end)
        elif kind == "raised":
            self.emit(value, "", start, start)
            return self.emit("open", "(", start, end)
        elif kind == "ignore" or (kind == "stop" and self.sized >= 0):
            self.sized = -1
            self.spaced = self.spaced or self.text[start] in "\\&"
            return end
        elif kind in ("cell", "newline") and self.matrices and self.matrices[-1]:
            return self.emit("comma", kind, start, end)
        elif kind == "cell" and self.in_table:
            kind = "stop"
        return self.emit(kind, value, start, end)

    def small_digit(self, kind: str, value: str, start: int, end: int) -> int:
        previous = self.tokens[-1]
        continues = previous.end == start and previous.start < start and self.is_small(previous.end - 1, kind)
        if continues and previous.kind == "number" and value != "-":
            previous.value += value if len(previous.value) <= MAX_DIGITS else ""
            previous.end = end
            return end
        if not continues:
            self.spaced = False
            self.emit("power" if kind == "superscript" else "subscript", "", start, start)
        return self.emit("minus" if value == "-" else "number", value, start, end)

    def is_small(self, position: int, kind: str) -> bool:
        return any(found == kind for _, found, _ in VOCABULARY.symbols.get(self.text[position], ()))

    def command(self, position: int, end: int) -> int:
        text = self.text
        stop = _skip(_COMMAND, text, position, end)
        kind, value = VOCABULARY.commands.get(text[position:stop], ("unknown", ""))
        if kind == "size":
            self.sized = position
            return stop
        if kind == "newline":
            return self.spelled(kind, value, position, _skip(_ROW_SPACING, text, stop, end))
        if kind not in ("text", "drop", "opaque", "begin", "end"):
            return self.spelled(kind, value, position, stop)
        argument = _ARGUMENT.match(text, stop, end)
        if not argument:
            return self.emit("unknown", "", position, stop)
        if kind == "text":
            self.text_command(position, argument.start(1), argument.end(1))
        elif kind == "opaque":
            self.emit("unknown" if self.math else "word", "", position, argument.end())
        elif kind != "drop":
            return self.environment(kind, argument[1].rstrip("*"), position, argument.end(), end)
        return argument.end()

    def text_command(self, start: int, inner: int, inner_end: int) -> None:
        """Words in math name a unit or an operand; anything else there is read as the prose that it is."""
        math, depth, first = self.math, self.depth, len(self.tokens)
        if "\\text" in self.text[inner:inner_end]:
            self.emit("unknown", "", start, inner_end + 1)
            return
        self.run(inner, inner_end, math=False)
        self.math, self.depth = math, depth
        tokens = self.tokens[first:]
        words = [token for token in tokens if token.kind != "hedge"]
        if not math or not words:
            return
        content = self.text[words[0].start : words[-1].end]
        head = words[0]
        is_notation = head.kind in ("number", "currency", "relation", "of", "scale", "percent") or (
            len(words) == 1
            and head.kind not in ("word", "plain", "letter")
            and content not in VOCABULARY.units
        )
        if is_notation or content in ("e", "i", "d") or (head.kind == "open" and words[-1].kind == "number"):
            tokens[0].start, tokens[-1].end = start, inner_end + 1
            for token in tokens:
                token.math = token.kind not in ("word", "of")
            return
        del self.tokens[first:]
        ends_clause = head.kind in ("stop", "joiner", "comma") or words[-1].kind in ("colon", "stop", "comma")
        self.emit("stop" if ends_clause else "text", content, start, inner_end + 1)

    def environment(self, kind: str, name: str, start: int, stop: int, end: int) -> int:
        role = VOCABULARY.environments.get(name, "")
        if kind == "end":
            is_matrix = self.matrices.pop() if self.matrices else False
            return self.emit(
                "close" if is_matrix else "stop", "det" if role == "det" else "matrix", start, stop
            )
        previous = self.tokens[-1]
        bracketed = previous.kind == "bar" or (previous.kind == "open" and previous.value in ("(", "["))
        is_matrix = role in ("matrix", "det") or (name == "array" and bracketed)
        if name in ("array", "alignat") or role == "table":
            stop = _skip(_ARGUMENT, self.text, stop, end)
        self.matrices.append(is_matrix)
        return self.emit("open" if is_matrix else "stop", "det" if role == "det" else "matrix", start, stop)


def _skip(pattern: re.Pattern[str], text: str, position: int, end: int) -> int:
    match = pattern.match(text, position, end)
    return match.end() if match else position
