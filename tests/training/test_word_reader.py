from dataclasses import replace

import pytest

from mmcli.checkpoint import load_checkpoint
from mmcli.errors import InputError, LimitError
from mmcli.stories.story import Line, Story
from mmcli.stories.word_examples import answer_class, split_words
from mmcli.stories.words import WordReader
from mmcli.training.registry import Request, trainer_for


def story(*texts):
    return Story(tuple(Line(number, text, text.endswith("?")) for number, text in enumerate(texts, 1)))


@pytest.fixture(scope="module")
def checkpoint(babi):
    request = Request("memn2n", babi, (1,), settings={"epochs": 15, "memory": 2})
    trainer = trainer_for("memn2n")
    return trainer.train(request, trainer.load(request), lambda *_: None)


def test_the_shipped_checkpoints_answer_the_papers_examples():
    positions = story(
        "The triangle is above the pink rectangle.",
        "The blue square is to the left of the triangle.",
        "Is the pink rectangle to the right of the blue square?",
        "Is the blue square below the pink rectangle?",
    )
    paths = story(
        "The office is east of the hallway.",
        "The kitchen is north of the office.",
        "The garden is west of the bedroom.",
        "The office is west of the garden.",
        "The bathroom is north of the garden.",
        "How do you go from the kitchen to the garden?",
        "How do you go from the office to the bathroom?",
    )
    assert WordReader(load_checkpoint("neural-reasoner-17")).answer(positions) == [("yes", []), ("no", [])]
    assert WordReader(load_checkpoint("neural-reasoner-19")).answer(paths) == [("south,east", []), ("east,north", [])]


@pytest.mark.parametrize("task", [17, 19])
def test_a_shipped_checkpoint_scores_what_it_records(shared_data, task):
    shipped = load_checkpoint(f"neural-reasoner-{task}")
    score = trainer_for(shipped.model).evaluate(shipped, shared_data / "babi" / "en", (task,))
    assert score.accuracy == pytest.approx(shipped.accuracy["test"], abs=0.002)
    assert score.accuracy >= 0.98


def test_an_answer_keeps_the_storys_spelling(checkpoint):
    told = story("ANN WENT TO THE BARN", "Bob went to the Attic.", "Where is Ann?", "where is bob?")
    assert WordReader(checkpoint).answer(told) == [("BARN", []), ("Attic", [])]


def test_unknown_words_are_named_from_where_they_appear(checkpoint):
    told = story("Ann went to the barn.", "Where is Ann?", "Zoë flew to the barn.", "Where was Ann?")
    (_, before), (_, after) = WordReader(checkpoint).answer(told)
    assert (before, after) == ([], ["words that this model does not know: was, Zoë, flew"])


def test_forgotten_statements_are_warned_of(checkpoint):
    [(_, warnings)] = WordReader(checkpoint).answer(story(*["Ann went to the barn."] * 3, "Where is Ann?"))
    assert warnings == ["this model read only the latest 2 of 3 statements"]


@pytest.mark.parametrize(("texts", "count"), [((), 0), (("Ann went.",), 0), (("Where is Ann?",), 1), (("...", "?"), 1)])
def test_stories_with_parts_missing_get_an_answer_for_each_question(checkpoint, texts, count):
    for model in (checkpoint, load_checkpoint("neural-reasoner-17")):
        assert len(WordReader(model).answer(story(*texts))) == count


def test_a_very_long_sentence_is_past_a_limit(checkpoint):
    with pytest.raises(LimitError, match="line 1 "):
        WordReader(checkpoint).answer(story("Ann went " * 51, "Where is Ann?"))


@pytest.mark.parametrize(
    "damage",
    [
        {"settings": {"embedding": 1000}},
        {"settings": {"hops": 10**9}},
        {"vocabulary": {}},
        {"model": "neural-reasoner"},
    ],
)
def test_a_checkpoint_that_does_not_fit_its_description_is_refused(checkpoint, damage):
    with pytest.raises(InputError):
        WordReader(replace(checkpoint, **damage))


def test_words_of_other_scripts_stay_whole():
    assert split_words("रसोई कहाँ है?") == ("रसोई", "कहाँ", "है")


@pytest.mark.parametrize(("spelling", "wanted"), [("s,e", "south,east"), ("South, East", "south,east"), ("E", "e")])
def test_spellings_of_one_answer_share_a_class(spelling, wanted):
    assert answer_class(spelling) == wanted
