import pytest

from mmcli.stories.formats import read_stories, stories_in
from mmcli.stories.scoring import same_answer


@pytest.fixture
def verdict(simulate):
    return lambda text: simulate(next(stories_in(text)))[-1]


@pytest.mark.parametrize(
    ("text", "answer", "support"),
    [
        ("Ann took the key. Ann went to the inn. Ann dropped it. Ann ran home. Where is the key?", "inn", (1, 2, 3)),
        ("Ann is in the inn or the gym. Is Ann in the gym?", "maybe", (1,)),
        ("Ann is in the inn or the gym. Where is Ann?", "unknown", ()),
        ("Ann is in the inn or the gym. Ann is not in the gym. Where is Ann?", "inn", (1, 2)),
        ("Ann went to the inn. Ann left the inn. Is Ann in the gym?", "unknown", ()),
        ("Ann went to the inn. Ann took the key. Ann left the key. Where is Ann?", "inn", (1,)),
        ("Ann went to the inn. Ann put the key in the box. Is the key in the inn?", "yes", (1, 2)),
        ("Ann put the key in the box. Bob went to the gym. Bob took the box. Where is the key?", "gym", (1, 2, 3)),
        ("On Friday Ann went to the inn. On Monday Ann went to the gym. Where is Ann?", "inn", (1,)),
        ("Ann went to the inn. Ann took a nap. What is Ann carrying?", "nothing", ()),
        ("Ann bought a pear. Ann ate it. How many things does Ann have?", "none", (1,)),
        ("Owls eat mice. Hoot is an owl. What does Hoot eat?", "mouse", (1, 2)),
        ("Ann is older than Bob. Is Ann taller than Bob?", "unknown", ()),
        ("Ann is older than Bob. Cy is older than Bob. Who is the oldest?", "unknown", ()),
        ("Ann is older than Bob. Cy is older than Bob. Who is the youngest?", "Bob", (1, 2)),
        ("The cup is left of the jug. Is the cup above the jug?", "no", (1,)),
        ("Ann went to the inn. Bob went to the gym. Where are Ann and Bob?", "inn,gym", (1, 2)),
    ],
)
def test_answers_and_their_support(verdict, text, answer, support):
    assert verdict(text)[:2] == (answer, support)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Ann went to the inn. Ann teleported to the gym. Where is Ann?", "line 2 was not understood"),
        ("Ann took the key. Ann ran home. Ann vanished. Where is the key?", "line 3 was not understood"),
        ("Ann went to the inn. Everyone went to the gym. Where is Ann?", "line 2 was not understood"),
        ("Ann took two pears. How many things does Ann have?", "line 1 was not understood"),
        ("Kim gave the key to Lee. She went to the inn. Where is Lee?", "'she' was read as Kim"),
        ("Dr. Lee went to the inn. Where is Lee?", "Lee and Dr. Lee are taken to be different"),
        ("Ann is taller than Bob. Bob is taller than Ann. Is Ann taller than Bob?", "contradicts line 1"),
        ("The inn is north of the gym. The inn is south of the gym. What is north of the gym?", "contradicts line 1"),
        ("The cup is red. The cup is blue. What colour is the cup?", "contradicts line 1"),
        ("Ann is tired. Where will Ann go?", "in bAbI"),
    ],
)
def test_what_could_make_an_answer_wrong_is_named(verdict, text, warning):
    assert any(warning in message for message in verdict(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        "It was a sunny day. Ann went to the inn. The bell rang. Where is Ann?",
        "Ann teleported to the gym. Ann went to the inn. Where is Ann?",
        "Ann went to the inn. Bob teleported to the inn. Where is Ann?",
    ],
)
def test_a_sentence_that_cannot_change_an_answer_brings_no_warning(verdict, text):
    assert verdict(text).warnings == ()


def test_a_question_that_is_not_understood_has_no_verdict(verdict):
    assert verdict("Ann went to the inn. Whose turn is it?") is None


@pytest.mark.parametrize("task", range(1, 21))
def test_it_agrees_with_babi_except_on_two_bad_labels(shared_data, simulate, task):
    (path,) = (shared_data / "babi" / "en").glob(f"qa{task}_*_test.txt")
    pairs = [pair for story in read_stories(path) for pair in zip(simulate(story), story.questions, strict=True)]
    assert len(pairs) == 1000
    assert sum(not same_answer(found.answer, line.expected) for found, line in pairs) == (2 if task == 5 else 0)
