import json

import pytest

from mmcli.errors import InputError
from mmcli.stories.formats import stories_by_task, stories_in
from mmcli.stories.story import Line, Story

FACTS = ["Ida went to the hall.", "Ida took the pen."]
QUESTION = "Where is the pen?"
STORY = Story((Line(1, FACTS[0]), Line(2, FACTS[1]), Line(3, QUESTION, True, "hall")))
RECORDS = [
    {"story": FACTS, "question": QUESTION, "answer": "hall", "skill": "two-facts"},
    {"story": FACTS, "question": QUESTION, "label": "hall"},
    {"Context": " ".join(FACTS), "Question": QUESTION, "Answer": ["hall"]},
    {"passage": "\n".join(FACTS) + "\n", "question": QUESTION, "answer": "hall", "task": 2},
    {"passage": f"1 {FACTS[0]}\r\n2 {FACTS[1]}", "question": QUESTION, "answer": "hall"},
    {"input": "".join(FACTS), "question": f"{QUESTION} ", "target": "hall"},
    {"text": f"{' '.join(FACTS)}\nQ: {QUESTION}\nA: hall"},
    {"story": {"id": ["1", "2", "3"], "type": [0, 0, 1], "text": [*FACTS, QUESTION], "answer": ["", "", "hall"]}},
]
WRAPPINGS = [
    lambda record: f"{json.dumps(record)}\n\n{json.dumps(record)}\n",
    lambda record: json.dumps([record, record]),
    lambda record: f"```json\n// two\n{json.dumps([record, record], indent=1)}\n```",
    lambda record: "\ufeff\r\n" + json.dumps([record, record], indent=2).replace("\n", "\r\n"),
    lambda record: json.dumps({"0": record, "1": record}),
    lambda record: json.dumps({"version": 1, "data": [record, record]}, indent=1),
    lambda record: json.dumps(record, indent=1) * 2,
]


@pytest.mark.parametrize("wrap", WRAPPINGS)
def test_every_shape_of_record_gives_the_same_story(wrap):
    for record in RECORDS:
        assert list(stories_in(wrap(record))) == [STORY, STORY], record


def test_a_generated_record_keeps_its_support_and_skill():
    line = json.dumps({"story": FACTS, "question": "How many?", "answer": 1, "support": [1, 2], "skill": "counting"})
    [(task, story)] = stories_by_task([line], "a file")
    assert (task, story.questions) == ("counting", [Line(3, "How many?", True, "1", (1, 2))])


def test_json_lines_are_given_one_by_one():
    lines = iter([json.dumps(RECORDS[0]), "unread"])
    assert (next(stories_by_task(lines, "a pipe"))[1], list(lines)) == (STORY, ["unread"])


@pytest.mark.parametrize("glue", [" ", ""])
@pytest.mark.parametrize(
    "noise",
    [
        "Who could have\nknown it?",
        '"It is late," said Mr. Finch. "Is it not?"',
        "“Go!” she cried, “and be\nquick.”",
        "and so, at last, did I.",
        "_That_ was in 1848.",
        "'Tis a poor thing...",
        "CHAPTER IV\n\nThe mill stood idle.",
        "(So they say.)",
    ],
)
def test_facts_come_whole_out_of_book_text(noise, glue):
    facts = ["Mary went back to the garden.", "Fred handed the milk to Bill.", "John got the apple there."]
    text = glue.join([noise, facts[0], noise, facts[1], noise, "It had not been the custom of the", facts[2]])
    [story] = stories_in(json.dumps({"input": text, "question": "Where is Mary?", "target": "garden"}))
    assert [line.text for line in story.lines if line.text in facts] == facts
    assert [line.text for line in story.questions] == ["Where is Mary?"]


def test_a_clause_of_the_book_does_not_become_a_fact():
    text = "Nobody in the village believed that John went to the garden. It was a lie. Mary and John went to the hall."
    [story] = stories_in(json.dumps({"input": text, "question": "Where is John?"}))
    assert len(story.lines) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"story": ["Ida left."]}\n{"story": ["Ida', "line 2, column 12: not valid JSON"),
        ('\n[\n {"story": "Ida left.",}\n]', "line 3, column 24: not valid JSON"),
        ('{"premises": ["a"]}', 'line 1: expected an object with a "story"'),
        ('[{"story": "Ida left."}, 7]', "record 2: expected an object"),
        ('{"story": 7, "question": "Why?"}', "the story must be text"),
        ('{"story": "Ida left.", "question": " "}', "the question must be text"),
        ('{"story": "Ida left.", "question": "Why?", "answer": {}}', "the answer must be text"),
        ('{"story": "Ida left.", "question": "Why?", "support": ["x"]}', "whole numbers"),
        ('{"story": {"text": ["Ida left."], "type": []}}', "as long as"),
        ("[" * 100_000, "nested too deeply"),
        ("story,question,answer\nIda left.,Who left?,Ida", "is a table"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        list(stories_in(text))
