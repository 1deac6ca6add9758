"""Words in any script, which read the same on every Python."""

import sys
import unicodedata
from hashlib import sha256

import pytest

import jackpot as jp
from jackpot import codec
from jackpot.model import words

CHARACTERS = [chr(point) for point in range(sys.maxunicode + 1)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        (" ọ̀rẹ́\n", "Ọ̀ R Ẹ́"),
        ("O\u0300\u0323re\u0301\u0323", "Ọ̀ R Ẹ́"),
        ("भारत", "भा र त"),
        ("น้ำ", "น้ ำ"),
        ("שָׁלוֹם", "שָׁ ל וֹ ם"),
        ("한글", "한 글"),
        ("ߒ߫ߞߏ", "ߒ߫ ߞ ߏ"),
        ("Straße", "S T R A S S E"),
        ("x\u0300\u0301\u0302\u0303" * 16, "X\u0300\u0301\u0302\u0303 " * 16),
        ("ɤƛ", "ɤ ƛ"),  # Their capitals came with Unicode 16.
        ("\U00011f12\U00011f34\U0001e4d0", "\U00011f12\U00011f34 \U0001e4d0"),  # Unicode 15.
    ],
)
def test_a_word_has_the_same_letters_however_it_is_typed_or_stored(typed, letters, form):
    rules = jp.Rules(word=unicodedata.normalize(form, typed))
    assert rules.letters == tuple(unicodedata.normalize("NFC", letters).split())
    assert "".join(rules.letters) == rules.word
    assert codec.loads(codec.dumps(rules), jp.Rules) == rules


@pytest.mark.parametrize(
    ("word", "words"),
    [
        ("\u0300A", "1 to 16 letters"),
        ("A\u200dB", "1 to 16 letters"),
        ("A🩷", "1 to 16 letters"),
        ("ọ̀" * 17, "1 to 16 letters"),
        ("x" + "\u0300" * 5, "more than 4 marks"),
        ("x" + "\u0300\u0323" * 10**6, "1 to 16 letters"),
    ],
    ids=range(6),
)
def test_anything_else_is_refused(word, words):
    with pytest.raises(jp.InvalidValue, match=words):
        jp.Rules(word=word)


def test_every_letter_that_was_a_legal_word_keeps_its_length():
    for letter in filter(lambda c: c.isalpha() and c < "\u3400", CHARACTERS):
        was = unicodedata.normalize("NFC", letter.upper())
        if was.isalpha():
            assert len(words.letters_of(words.as_word(letter, "word"))) == len(was), letter


def test_every_python_has_the_same_letters_marks_and_capitals():
    """If a new Python fails this, add its new letters and marks to the lists in words.py."""
    known = [
        c for c in CHARACTERS[:0x40000] + CHARACTERS[0xE0000:0xE1000] if words.kind_of(c) in "LM"
    ]
    facts = "".join(c + words.kind_of(c) + words.capital_of(c) for c in known)
    assert (len(known), sha256(facts.encode()).hexdigest()[:16]) == (160752, "6f31a2b6da0003a9")
