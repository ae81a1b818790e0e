"""Turns text into one byte-sized character for each of its own, so that offsets carry over."""

from __future__ import annotations

from mathtypos.kernel.vocabulary import SYMBOL, VOCABULARY


class _Folds(dict[int, int]):
    def __missing__(self, code: int) -> int:
        for first, last, folded in VOCABULARY.ranges:
            if first <= code <= last:
                return folded
        return ord(SYMBOL)


_FOLDS = _Folds({code: code for code in range(0x80)} | VOCABULARY.folds)


def fold(text: str) -> str:
    folded = text if text.isascii() else text.translate(_FOLDS)
    return folded.replace("\r\n", " \n").replace("\r", "\n") if "\r" in folded else folded
