import pytest

from mmcli.stories.scoring import same_answer, spell_count


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Kitchen", "the kitchen"),
        ("kitchen", "In the kitchen."),
        ("milk,football", "a football, and the milk"),
        ("south,east", "s,e"),
        ("south,east", "S, E"),
        ("south,east", "south then east"),
        ("south", "s"),
        ("3", "three"),
        ("none", "nothing"),
        ("zero", "0"),
        ("A", "a"),
        ("E,N", "N,E"),
        ("D’Angelo", "d'angelo"),
        ("Dr. Imre", "dr imre"),
        ("Zoë", "Zoe\u0308"),
    ],
)
def test_spellings_of_one_answer(one, other):
    assert same_answer(one, other) and same_answer(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("south,east", "e,s"),
        ("s,s", "s"),
        ("uttar,poorav", "poorav,uttar"),
        ("l,h", "h,l"),
        ("left,up", "up,left"),
        ("milk", "milk,football"),
        ("E", "east"),
        ("A", ""),
        ("A,B", "B"),
        ("no", "none"),
        ("unknown", "no"),
        ("room 3", "3"),
        ("upper-left", "left"),
    ],
)
def test_different_answers(one, other):
    assert not same_answer(one, other) and not same_answer(other, one)


def test_counts_are_words_up_to_twenty():
    assert [spell_count(count) for count in (0, 1, 13, 20, 21)] == ["none", "one", "thirteen", "twenty", "21"]
