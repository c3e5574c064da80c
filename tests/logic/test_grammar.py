from random import Random

import pytest

import mmcli
from mmcli.logic.formula import variables
from mmcli.logic.grammar import parse
from mmcli.logic.sampling import random_sentence

SPELLINGS = {
    "p and q": r"AND & && /\ ∧ · * \land \wedge",
    "p or q": r"Or | || \/ ∨ + v V \lor \vee",
    "p xor q": r"XOR ^ != ⊕ ⊻ \oplus",
    "p nand q": "NAND ↑",
    "p nor q": "Nor ↓",
    "p -> q": r"implies -> --> => ==> >> → ⇒ ⊃ \to \rightarrow \Rightarrow \implies",
    "q -> p": r"<- ← \leftarrow",
    "p <-> q": r"IFF xnor <-> <=> <--> == = ↔ ⇔ ≡ \iff \leftrightarrow \equiv",
}


@pytest.mark.parametrize(("reading", "sign"), [(key, sign) for key in SPELLINGS for sign in SPELLINGS[key].split()])
def test_every_spelling_of_a_connective(reading, sign):
    assert str(parse(f"p {sign} q")) == reading


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("a iff b implies c or d xor e and not f", "a <-> (b -> (c or (d xor (e and (not f)))))"),
        ("a -> b -> c", "a -> (b -> c)"),
        ("a nand b and c", "(a nand b) and c"),
        ("a or b nor c", "(a or b) nor c"),
        ("!a & ~b & ¬c & -d", "(not a) and (not b) and (not c) and (not d)"),
        ("[a or {b}] and (True or 0 or ⊥)", "(a or b) and (true or false or false)"),
        ("v v u v v", "v or u or v"),
        (r"$\neg\left(x_{10} \lor \phi\right) \to \text{it rains}$", '(not (x_10 or phi)) -> "it rains"'),
        ('"and" or "dark-mode"', '"and" or "dark-mode"'),
    ],
)
def test_the_reading_shows_the_grouping(text, reading):
    assert str(parse(text)) == reading


def test_any_word_is_a_name():
    names = ["notify", "E", "café", "order", "vote", "2fa", "雨", "बारिश", "is_not_set"]
    assert variables(parse(" & ".join(names))) == names


def test_an_accent_is_one_name_however_it_is_encoded():
    assert parse("cafe\u0301") is parse("caf\u00e9")


def test_formulas_of_one_pattern_keep_their_own_names():
    texts = ["a v b & ~a", "n1 v n0 & ~n2", "v v _x & ~2fa", "Or1 v note & ~TRUE"]
    assert [variables(parse(text)) for text in texts] == [
        ["a", "b"],
        ["n1", "n0", "n2"],
        ["v", "_x", "2fa"],
        ["Or1", "note"],
    ]


def test_a_reading_parses_back_to_its_formula():
    random = Random(0)
    for _ in range(200):
        formula = random_sentence(random, ["a", "v", "it rains", "true", "7", "é"], 4)
        assert parse(str(formula)) is formula


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("(rain and ) -> wet", 11, "expected a name, 'not' or '(' after 'and'"),
        ("a or", 5, "after 'or'"),
        ("[a or b)", 8, "expected ']'"),
        ("a)", 2, "closes no bracket"),
        ("a & b c", 7, "between 'b' and 'c'"),
        ("a <- b -> c", 8, "add brackets"),
        ("∀x p", 1, "quantifiers"),
        (r"a \lend b", 3, "neither a name nor a connective"),
    ],
)
def test_a_fault_is_named_with_its_column(text, column, message):
    with pytest.raises(mmcli.InputError) as caught:
        parse(text)
    assert (caught.value.column, message in str(caught.value)) == (column, True)


@pytest.mark.parametrize(
    ("premises", "warning"),
    [
        (["p v q ^ r"], "usually means and"),
        (["p v q", "p ^ r"], "usually means and"),
        (["~pvq"], "one name"),
        (["a == b && c"], "more loosely than in C"),
        (["Rain or snow", "not rain"], "letter case"),
    ],
)
def test_a_doubtful_notation_is_warned_of(premises, warning):
    assert [warning in each for each in mmcli.query(premises).warnings] == [True]


@pytest.mark.parametrize("text", ["p v q", "p ^ q", "v ^ w", "(a == b) && c", "a or b."])
def test_a_plain_notation_is_not(text):
    assert mmcli.query(text).warnings == []
