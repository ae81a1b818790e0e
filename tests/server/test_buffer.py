import random

import pytest
from lsprotocol import types

from mathtypos_ls.buffer import Buffer
from tests.server.editor import position_in

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
PIECES = ["a", "12", " ", "\n", "\r", "\r\n", "é", "×", "😀", "\f", "\x85", "\u2028", "\ud83d", "\0"]


def boundaries(text):
    """The offsets that an editor can name: all but the middle of a CRLF."""
    return [offset for offset in range(len(text) + 1) if text[max(0, offset - 1) : offset + 1] != "\r\n"]


def replacement(start, end, text):
    return types.TextDocumentContentChangePartial(types.Range(start, end), text)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_random_edits_keep_text_and_positions_right(encoding):
    rng = random.Random(1)
    text, buffer = "", Buffer.of("", encoding)
    for _ in range(1500):
        start, end = sorted(rng.choices(boundaries(text), k=2))
        new = "".join(rng.choices(PIECES, k=rng.randrange(8)))
        change = replacement(position_in(text, start, encoding), position_in(text, end, encoding), new)
        text, buffer = text[:start] + new + text[end:], buffer.edited([change])
        assert buffer.text == text
        for offset in rng.choices(boundaries(text), k=6):
            assert buffer.position(offset) == position_in(text, offset, encoding)
            assert buffer.offset(buffer.position(offset)) == offset


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_position_past_an_end_means_that_end(encoding):
    buffer = Buffer.of("é😀\r\nab", encoding)
    assert buffer.offset(types.Position(0, 99)) == 2
    assert buffer.offset(types.Position(1, 99)) == 6
    assert buffer.offset(types.Position(9, 0)) == 6


def test_a_position_inside_a_character_means_its_start():
    assert Buffer.of("a😀b", "utf-16").offset(types.Position(0, 2)) == 1
    assert Buffer.of("a😀b", "utf-8").offset(types.Position(0, 4)) == 1


def test_an_edit_leaves_the_old_version_alone():
    old = Buffer.of("one\ntwo", "utf-16")
    new = old.edited([replacement(types.Position(1, 0), types.Position(1, 3), "2")])
    assert (old.text, new.text) == ("one\ntwo", "one\n2")


def test_a_whole_new_text_can_be_followed_by_an_edit():
    origin = types.Position(0, 0)
    changes = [types.TextDocumentContentChangeWholeDocument("b"), replacement(origin, origin, "a")]
    assert Buffer.of("old", "utf-16").edited(changes).text == "ab"
