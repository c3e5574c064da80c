import json
import random
import re

import pytest

from mmcli.errors import InputError, LimitError, MmcliError
from mmcli.stories.formats import read_stories, stories_in
from mmcli.stories.reading import limits, records, rows

SAMPLES = [
    "1 Ida went to room 2.\n2 Where is Ida? \troom 2\t1\n1 Ulf left.\n2 Who left? Ulf 1\n",
    "# Notes\n\nStory 1:\n- Ida went to\n  St. Luke's. “Why?” he said.\nQ: where is he\nA: there\n---\nAnswers:\n1. x",
    json.dumps([{"input": "It was late.Ida went to the hall.", "question": "Where is Ida?", "target": "hall"}]),
    json.dumps({"story": {"id": ["1"], "type": [1], "text": ["Who?"], "answer": ["I"], "supporting_ids": [["1"]]}}),
    json.dumps({"story": ["Ida left."], "question": "Who left?", "answer": "Ida", "support": [1], "skill": "x"}),
]
SCRAPS = [*'\n\t .?!:"[]{}-#*()1²٣ß\r\x1b\ufeff\u200b\u2028', "\n1 ", "\nQ:", "\nA:", "**", "null", "9" * 5000, "Dr."]


def damage(text, generator):
    for _ in range(generator.randint(1, 6)):
        start = generator.randrange(len(text) + 1)
        text = text[:start] + generator.choice(["", *SCRAPS]) + text[start + generator.choice([0, 0, 1, 3, 20]) :]
    return text


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_damaged_text_gives_stories_or_one_line(sample):
    generator = random.Random(sample)
    read = 0
    for _ in range(1500):
        text = damage(SAMPLES[sample], generator)
        try:
            stories = list(stories_in(text))
        except MmcliError as error:
            assert "\n" not in str(error)
        else:
            read += 1
            assert all(story.lines and all(line.text.strip() for line in story.lines) for story in stories), text
    assert read > 10


def test_a_field_of_any_type_gives_stories_or_an_input_error():
    values = [None, True, 1.5, -1, "", "x", [], [[]], [None], ["x"], [1], {}, {"text": []}, {"text": [""]}]
    refused = 0
    for key in ("story", "question", "answer", "support", "skill"):
        for value in values:
            try:
                assert all(story.lines for story in stories_in(json.dumps(json.loads(SAMPLES[4]) | {key: value})))
            except InputError:
                refused += 1
    assert 0 < refused < 5 * len(values)


def test_no_word_of_a_statement_is_lost_whatever_the_layout():
    generator = random.Random(0)
    names, verbs = ["Ida", "ulf", "The cook", "Dr. Imre"], ["went to", "owns", "zibbed", "is in", "waded into"]
    for _ in range(500):
        text = "".join(
            f"{generator.choice(names)} {generator.choice(verbs)} the place{number}"
            + generator.choice([". ", ".\n", "\n", "\n\n", "\n- ", ".\nWho is it?\n", ". Who is it? "])
            for number in range(5)
        )
        kept = " ".join(line.text for story in stories_in(text) for line in story.lines if not line.is_question)
        assert re.findall(r"place(\d)", kept) == list("01234"), text


@pytest.mark.parametrize(
    "text",
    ["Ida left.\n" * 11, "Ida left. " * 11, json.dumps({"input": "Ida left. " * 11, "question": "Who?"})],
    ids=["rows", "paragraph", "book"],
)
def test_too_many_sentences_pass_a_limit(monkeypatch, text):
    monkeypatch.setattr(limits, "MAX_SENTENCES", 10)
    monkeypatch.setattr(rows, "MAX_SENTENCES", 10)
    with pytest.raises(LimitError, match="limit of 10 sentences"):
        list(stories_in(text))


def test_the_size_limit_on_json_spares_json_lines(monkeypatch):
    monkeypatch.setattr(records, "MAX_CHARACTERS", 300)
    assert len(list(stories_in(f"{SAMPLES[4]}\n" * 9))) == 9
    with pytest.raises(LimitError, match="use JSON Lines"):
        list(stories_in(json.dumps([json.loads(SAMPLES[4])] * 9, indent=1)))


def test_a_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "story.txt").write_text("Zoë left.", "utf-16")
    with pytest.raises(InputError, match=r"story\.txt is not UTF-8"):
        list(read_stories(tmp_path / "story.txt"))
