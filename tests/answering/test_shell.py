import random
import re

import pytest


@pytest.fixture
def shell(mmcli):
    return lambda *lines, options=(): mmcli("shell", *options, stdin="\n".join(lines))


def answers(result):
    return re.findall(r"^   -> (.+?)  \[", result.stdout, re.MULTILINE)


def verdicts(result):
    return re.findall(r"^Conclusion: (\w+)", result.stdout, re.MULTILINE)


def test_a_story_is_told_asked_and_undone(shell):
    ask = "where is the cup"
    result = shell(
        "Ida went to the hall. She took the cup.", ask, "She went to the yard", ask, ":undo", ask, "undo", ask
    )
    assert (result.exit_code, answers(result)) == (0, ["hall", "yard", "hall", "unknown"])
    assert "[network, verified]" in result.stdout


def test_premises_are_added_judged_and_undone(shell):
    result = shell("a -> b", "b?", "a", "therefore b", "not b?", "undo", "b?")
    assert verdicts(result) == ["possible", "necessary", "impossible", "possible"]


def test_english_premises_and_questions(shell):
    result = shell("It rains.", "If it rains, the main street is wet.", "Is the main street wet?", "Does it rain?")
    assert verdicts(result) == ["necessary", "necessary"]


def test_scene_setting_does_not_start_logic(shell):
    assert answers(shell("It was a sunny day.", "Ida is either in the hall or the yard.", "Is Ida in the hall?")) == [
        "maybe"
    ]


def test_the_kind_can_be_chosen_and_clear_starts_afresh(shell):
    assert verdicts(shell(":logic", "Ida is in the hall.", "Ida is in the hall?")) == ["necessary"]
    assert answers(shell("a or b", ":clear", "Ida went to the hall.", "Where is Ida?")) == ["hall"]


def test_a_fact_is_warned_of_as_it_is_told(shell):
    result = shell("Ann is taller than Bo.", "Bo is taller than Ann.", "Ann blorped the cup.")
    assert "contradicts line 1" in result.stderr and "line 3 was not understood" in result.stderr


def test_show_list_and_quit(shell):
    result = shell("Ida went to the hall.", "Where is Ida?", ":list", ":show", ":quit", "Where is Ida?")
    assert result.stdout.count("Mental model") == len(answers(result)) == 1
    assert "1. Ida went to the hall.\nMental model" in result.stdout


def test_a_bad_line_adds_nothing_and_the_session_goes_on(shell):
    result = shell("a", "a and (", ":frobnicate", "a?")
    assert (result.exit_code, verdicts(result)) == (2, ["necessary"])
    assert re.findall(r"error: line (\d)", result.stderr) == ["2", "3"]


def test_a_model_of_logic_makes_the_session_logic(shell):
    assert "recursive network" in shell("Ida is in the hall.", options=("--model", "recursive")).stdout


def test_any_sequence_of_lines_is_survived(shell):
    rng = random.Random(0)
    lines = ["Ida went to the hall.", "Where is Ida?", "a -> b", "b?", "?", "Is?", "(", "---", "It rains.", "\x1b[2J"]
    lines += [":undo", ":show", ":list", ":clear", ":story", ":logic", ":help", '{"story": 1}', "Story 2", "1."]
    for _ in range(15):
        result = shell(*rng.choices(lines, k=12))
        assert result.exit_code in (0, 2) and "\x1b" not in result.output
