import json
from itertools import islice

import pytest

from mmcli.stories.formats import stories_in
from mmcli.stories.generator.weaving import LARGEST_TRAINED, SKILLS, generate


@pytest.fixture(scope="module")
def sample():
    return list(islice(generate(0, None, 4), 5 * len(SKILLS)))


def test_stories_cover_every_skill_and_leave_some_questions_open(sample):
    answers = [line.expected for generated in sample for line in generated.story.questions]
    assert {skill for generated in sample for skill in generated.skills} == set(SKILLS)
    assert 0.05 < answers.count("unknown") / len(answers) < 0.3


def test_training_stories_keep_to_their_stated_length(sample):
    assert max(len(story.lines) - len(story.questions) for story, _, _ in sample) <= LARGEST_TRAINED.length


def test_no_answer_rests_on_a_guess_at_the_wording(sample, simulate):
    warnings = [warning for story, _, _ in sample for verdict in simulate(story) for warning in verdict.warnings]
    assert [warning for warning in warnings if "was read as" in warning or "not understood" in warning] == []


def test_the_same_seed_gives_the_same_file(mmcli):
    first, again, other = (mmcli("generate", "stories", "--count", 9, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("layout", ["babi", "jsonl"])
def test_a_written_file_reads_back_with_the_same_answers_and_support(mmcli, simulate, layout):
    stories = list(stories_in(mmcli("generate", "stories", "--count", 26, "--format", layout).stdout))
    labels = [(line.expected, line.support) for story in stories for line in story.questions]
    assert len(labels) == 78
    assert [verdict[:2] for story in stories for verdict in simulate(story)] == labels


def test_a_skill_can_be_asked_for_at_any_depth(mmcli):
    result = mmcli(
        "generate", "stories", "--skill", 19, "--depth", 60, "--length", 60, "--count", 5, "--format", "jsonl"
    )
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert {row["skill"] for row in rows} == {"path"}
    assert max(row["answer"].count(",") for row in rows) > 5


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [(["--skill", "flying"], 2, "no skill"), (["--rows", 3], 2, "does not apply"), (["--cast", 10**6], 3, "limit")],
)
def test_bad_options_are_refused(mmcli, options, code, message):
    result = mmcli("generate", "stories", *options)
    assert result.exit_code == code
    assert message in result.stderr
