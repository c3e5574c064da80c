"""Who answers, and what each answer says about that."""

import pytest

import mmcli
from mmcli.stories import limits
from mmcli.stories.world.simulator import Simulator

STORY = "Ida went to the hall. Ida took the cup. Tom went to the yard. Ida went to the attic. Where is the cup?"


def said(answer):
    return answer.answer, answer.engine, answer.verified


def test_the_network_answers_and_the_simulator_supports_it():
    (answer,) = mmcli.answer(STORY)
    assert (said(answer), answer.support, answer.warnings) == (("attic", "neural", True), [2, 4], [])


def test_a_wrong_network_is_overruled_and_named(blank_model):
    (answer,) = mmcli.answer(STORY, model=blank_model)
    assert said(answer) == ("attic", "exact", True)
    assert answer.warnings == ['the network\'s answer "unknown" failed the check, so the exact engine answered']


def test_a_network_alone_is_not_corrected(blank_model, monkeypatch):
    monkeypatch.setattr(Simulator, "__init__", None)
    (answer,) = mmcli.answer(STORY, model=blank_model, engine="neural", explain=True)
    assert (said(answer), answer.support) == (("unknown", "neural", None), [])
    assert {presence.place for presence in answer.picture.whereabouts} == {None}


def test_the_exact_engine_alone(blank_model):
    (answer,) = mmcli.answer(STORY, model=blank_model, engine="exact")
    assert (said(answer), answer.warnings) == (("attic", "exact", True), [])


@pytest.mark.parametrize("engine", ["auto", "exact", "neural"])
@pytest.mark.parametrize("question", ["Whither blorps Ida the hall?", "Why?", "And ( then ] ?"])
def test_a_question_that_is_not_understood_is_never_answered_in_silence(engine, question):
    (answer,) = mmcli.answer(f"1 Ida went to the hall.\n2 {question}\thall\t1", engine=engine)
    assert answer.verified is None and answer.support == []
    assert any(answer.question in warning or "line 2" in warning for warning in answer.warnings)


def test_a_stranger_is_unknown_and_no_error():
    (answer,) = mmcli.answer("Ida went to the hall. Where is Bartholomew?")
    assert (answer.answer, answer.verified, answer.support) == ("unknown", True, [])


@pytest.mark.parametrize("engine", ["auto", "neural"])
def test_a_sentence_that_is_not_understood_is_named(engine):
    (answer,) = mmcli.answer("Ida went to the hall. Ida blorped into the yard. Where is Ida?", engine=engine)
    assert any("line 2" in warning and "blorp" in warning for warning in answer.warnings)


def test_a_model_of_other_stories_is_unchecked_and_names_unknown_words(unchecked_model):
    (answer,) = mmcli.answer("Tom blorped into the yard. Ida went to the hall. Where is Ida?", model=unchecked_model)
    assert (said(answer), answer.support) == (("hall", "neural", None), [])
    assert "unchecked" in answer.warnings[0] and "blorp" in answer.warnings[1]


def test_a_later_line_does_not_respell_an_earlier_answer():
    text = "Mice are afraid of wolves. Pip is a mouse. What is Pip afraid of? Wolves are afraid of cats. Rex is a Wolf."
    assert [answer.answer for answer in mmcli.answer(text, engine="neural")] == ["wolf"]


def test_answers_do_not_depend_on_the_stories_around_them():
    stories = [STORY, "Ann is taller than Bo. Is Bo taller than Ann?", "Cy took a pen. What is Cy carrying?"] * 120
    answers = mmcli.answer("\n---\n".join(stories), engine="neural")
    assert [answer.answer for answer in answers] == ["attic", "no", "pen"] * 120
    assert [answer.story for answer in answers] == list(range(1, 361))


def test_past_its_budget_the_network_hands_over_or_refuses(monkeypatch):
    monkeypatch.setattr(limits, "NETWORK_WORK", 10)
    text = "Ida went to the hall. Where is Ida? " * 5
    answers = mmcli.answer(text)
    assert [said(answer) for answer in answers] == [("hall", "neural", True)] * 3 + [("hall", "exact", True)] * 2
    assert "past the network's limit" in answers[-1].warnings[0]
    with pytest.raises(mmcli.LimitError, match=r"story 1: .*past the network's limit"):
        mmcli.answer(text, engine="neural")


def test_a_story_too_long_for_the_network_is_handed_over_or_refused(monkeypatch):
    monkeypatch.setattr(limits, "NETWORK_CLAUSES", 3)
    assert said(mmcli.answer(STORY)[0]) == ("attic", "exact", True)
    with pytest.raises(mmcli.LimitError):
        mmcli.answer(STORY, engine="neural")


@pytest.mark.parametrize(
    ("first", "place", "warnings"),
    [
        (
            "Ida Went to the Den",
            "unknown",
            ['"Ida Went to the Den" was taken for a title; a full stop makes it a fact'],
        ),
        ("Ida Went to the Den.", "den", []),
        ("Ida Is in the Den.", "den", []),
        ("# Ida Went to the Den", "unknown", []),
        ("The Day That Everything Went Wrong", "unknown", []),
    ],
)
def test_a_title_that_could_be_a_fact_is_pointed_out(first, place, warnings):
    (answer,) = mmcli.answer(f"{first}\nTom went to the hall.\nWhere is Ida?")
    assert (answer.answer.lower(), answer.warnings) == (place, warnings)


def test_too_many_questions_on_too_long_a_story_are_refused():
    with pytest.raises(mmcli.LimitError, match="1,500 statements times 1,500 questions"):
        mmcli.answer("Ida went to the hall.\nWhere is Ida?\n" * 1500, explain=True)


@pytest.mark.parametrize(
    ("limit", "most", "text"),
    [
        ("limits.CLAUSES", 4, "Ida and Tom went to the hall and took the cup. Where is Ida?"),
        (
            "world.whereabouts.CARRIED_MOVES",
            4,
            "Ida took the cup and the key. Ida went to the hall. Ida went to the attic. Where is Ida?",
        ),
        (
            "world.layout.LOOP_WORK",
            3,
            "The hall is north of the den. The den is north of the shed. The hall is north of the shed. "
            "What is north of the den?",
        ),
    ],
)
def test_work_up_to_a_limit_is_done_and_more_is_refused(monkeypatch, limit, most, text):
    monkeypatch.setattr(f"mmcli.stories.{limit}", most)
    assert mmcli.answer(text)[0].verified
    monkeypatch.setattr(f"mmcli.stories.{limit}", most - 1)
    with pytest.raises(mmcli.LimitError, match=f"limit of {most - 1}"):
        mmcli.answer(text)


@pytest.mark.parametrize("options", [{"engine": "psychic"}, {"model": "recursive"}, {"model": "no-such-model"}])
def test_bad_options_are_input_errors(options):
    with pytest.raises(mmcli.InputError):
        mmcli.answer(STORY, **options)


@pytest.mark.parametrize(("engine", "verified"), [("auto", True), ("neural", None)])
def test_the_papers_network_answers_with_its_route_spelled_out(engine, verified):
    text = """The office is east of the hallway. The kitchen is north of the office. The garden is west of the bedroom.
    The office is west of the garden. The bathroom is north of the garden.
    How do you go from the kitchen to the garden?"""
    (answer,) = mmcli.answer(text, engine=engine, model="neural-reasoner-19", explain=True)
    assert said(answer) == ("south,east", "neural", verified)
    assert answer.picture.neural_readings == 0 and answer.picture.is_empty == (engine == "neural")


@pytest.mark.parametrize("engine", ["auto", "neural"])
def test_the_neural_reasoner_names_an_unknown_word_whether_checked_or_not(engine):
    text = "The gazebo is west of the bedroom. How do you go from the gazebo to the bedroom?"
    (answer,) = mmcli.answer(text, engine=engine, model="neural-reasoner-19")
    assert answer.warnings.count("words that this model does not know: gazebo") == 1
