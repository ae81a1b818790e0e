import codecs
import random

import pytest

from mathtypos.project.decoding import NotTextError, decode, detect_encoding

TEXT = "Café: 3\u00a0× 4 = 12 €\r\nend\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        codecs.BOM_UTF32_LE + TEXT.encode("utf-32-le"),
        codecs.BOM_UTF32_BE + TEXT.encode("utf-32-be"),
    ],
)
def test_every_way_of_saving_gives_the_same_text_and_the_same_bytes_back(data):
    text, encoding = decode(data)
    assert text == TEXT
    assert encoding.encode(text) == data


def test_whatever_decodes_is_written_back_unchanged():
    rng = random.Random(1)
    decoded = 0
    for _ in range(2000):
        data = rng.choice([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE]) + rng.randbytes(rng.randrange(40))
        try:
            text, encoding = decode(data)
        except NotTextError:
            continue
        decoded += 1
        assert encoding.encode(text) == data
    assert decoded > 1000


def test_a_stray_byte_does_not_turn_utf8_into_windows_1252():
    assert decode("2 × 3 − 1 ".encode() + b"\xff")[0].startswith("2 × 3 − 1")


def test_one_accent_at_the_very_end_is_windows_1252():
    assert decode(b"caf\xe9")[0] == "café"


def test_a_sample_cut_inside_a_character_is_utf8():
    assert detect_encoding(b"a" * 5000 + "€".encode()[:2]).codec == "utf-8"


def test_a_stray_zero_byte_leaves_a_document_text():
    assert decode(b"3 + 4 = 7\x00\n")[0] == "3 + 4 = 7\x00\n"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", bytes(100), bytes(range(256))])
def test_binary_files_are_refused(data):
    with pytest.raises(NotTextError, match="binary"):
        decode(data)
