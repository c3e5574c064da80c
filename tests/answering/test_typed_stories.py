"""Stories as people type them, and the formats that circulate."""

import json

import pytest

import mmcli
from mmcli.stories.scoring import same_answer


def marked(shared_data, engine):
    """Each question's level and answer, and whether that is right."""
    for line in (shared_data / "stories" / "typed.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        for answer, accepted in zip(mmcli.answer(case["text"], engine=engine), case["answers"], strict=True):
            yield case["level"], answer, any(same_answer(answer.answer, each) for each in accepted)


def test_the_network_alone(shared_data):
    results = list(marked(shared_data, "neural"))
    assert [
        (answer.question, answer.answer) for level, answer, right in results if level != "wording" and not right
    ] == []
    wording = [right for level, _, right in results if level == "wording"]
    assert sum(wording) >= 0.9 * len(wording) > 0


def test_the_default_engine_is_never_wrong_in_silence_and_seldom_warns(shared_data):
    results = list(marked(shared_data, "auto"))
    assert [answer.question for _, answer, right in results if not right and not answer.warnings] == []
    warned = [any("not understood" in warning for warning in answer.warnings) for _, answer, right in results if right]
    assert sum(warned) <= 0.05 * len(warned) and len(warned) >= 0.9 * len(results)


@pytest.mark.parametrize("engine", ["auto", "neural"])
@pytest.mark.parametrize(
    "name", ["babi.txt", "babi_qa.jsonl", "muennighoff_babi.jsonl", "babilong.json", "stepgame.json"]
)
def test_each_format(shared_data, babi_json, name, engine):
    lines = babi_json("", shared_data / "stories" / "formats" / name, "--engine", engine, "--check")
    expected = ["upper-right", "upper-left"] if "step" in name else ["garden", "hallway", "milk,football", "football"]
    assert [line["answer"] for line in lines] == expected
