import itertools
import json
import random
import textwrap

import pytest

from mmcli.stories.formats import read_stories, stories_by_task, stories_in
from mmcli.stories.story import Line


def shape(text):
    """Stories as one string: "|" between sentences, "||" between stories, a question in <> with its answer."""

    def show(line):
        answer = f"={line.expected}" if line.expected else ""
        support = "".join(f"@{number}" for number in line.support)
        return f"<{line.text}{answer}{support}>" if line.is_question else line.text

    return "||".join("|".join(map(show, story.lines)) for story in stories_in(text))


def numbers(text):
    return [[line.number for line in story.lines] for story in stories_in(text)]


SENTENCES = [
    "Dr. Imre went to St. Luke's Clinic.",
    "Mary Beth picked up the spare key.",
    "Where is Dr. Imre?",
    "Mary Beth travelled to room 1.",
    "Then she gave the spare key to Mrs. Oyelaran.",
    "Otis is in the Blue Room.",
    "Who has the spare key?",
    "Is Otis in room 1?",
]
MARKERS = ["", "{} ", "{}. ", "{}) ", "({}) ", "[{}] ", "{}: ", "{} - ", "{}\t", "#{} ", "{}.", "- ", "* ", "• ", "  "]
TITLES = ["", "The lost key\n\n", "# Notes\n", "Story 1:\n", "Title: Keys\n", "Keys\n====\n", "Read the story:\n"]


def assert_reads_as(text, sentences):
    [story] = stories_in(text)
    assert [(line.number, line.text, line.is_question, line.expected) for line in story.lines] == [
        (number, sentence, SENTENCES[number - 1].endswith("?"), None) for number, sentence in enumerate(sentences, 1)
    ], text


@pytest.mark.parametrize("marker", MARKERS)
def test_one_sentence_a_line_reads_the_same_in_any_dress(marker):
    for title, ending, lower, stops in itertools.product(TITLES, ["\n", "\r\n", "\n\n", " \r"], [0, 1], [0, 1]):
        sentences = [sentence.lower() if lower else sentence for sentence in SENTENCES]
        sentences = [sentence if stops else sentence[:-1] for sentence in sentences]
        rows = [marker.format(number) + sentence for number, sentence in enumerate(sentences, 1)]
        assert_reads_as("\ufeff" + title + ending.join(rows), sentences)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("title", TITLES[:3])
def test_a_paragraph_reads_the_same_wrapped_at_any_width(title, lower):
    sentences = [sentence.lower() if lower else sentence for sentence in SENTENCES]
    for width in range(24, 240):
        assert_reads_as(title + textwrap.fill(" ".join(sentences), width), sentences)


@pytest.mark.parametrize(
    "text",
    [
        "Ida went to gate B.|Ulf went to gate 7.|Ida left.",
        "J. K. Amis went to the hall.|Ida gave the pen to J. Amis.|Ulf left.",
        "R is left of H.|W is above H.|<What is the relation of the agent W to the agent R?>",
        "Ida went to Baker St.|Ulf went to Mt. Fuji.",
        "At 9 a.m. Ida went to No. 10.|Ulf left at 3.30 p.m.|Ida took 2.5 kg of rice.",
        "Ida took notes.txt.|Ulf went to the U.S.|Ida left.",
        "“Where are you?” asked Ida.|Ulf said, “Who knows?”|What a day!|<Where is Ulf?>",
        "Will went home.|When Ida came, Ulf left.|May is here.",
        "ida went home.|<where is ida?>|ulf left.|<where is ulf?>",
        "इडा बाग़ में है।|<इडा कहाँ है?>",
    ],
)
def test_a_paragraph_splits_only_between_sentences(text):
    assert shape(text.replace("|", " ").replace("<", "").replace(">", "")) == text


@pytest.mark.parametrize(
    "text",
    [
        "Ida went to the hall|Ulf went to the yard.|<Where is Ida?>",
        "Ida went to the hall.|Ulf went to the yard|ida left.|<Where is Ida>",
        "Ida zib the hall|Ulf zib the yard.|<Where is Ida?>",
        "Ida swam|Ulf went home|<Where is Ida?>",
        "ida blik hall|ulf blik yard|<where is ida?>",
        "the fog rolled in|b is left of a|c is left of b|<what is c left of>|<who did ida give it to>|<is b big>",
        "Ida went home.|3 people went to the hall.|<Where is Ida?>|1 apple is on the table.",
        "Ida owns these:|Ulf went home.",
        "Tom waded into the river|Ida went home.",
        "Monday:|Ida left.|Tuesday|Ulf left.|<Will Ida go home>|Will can go home.",
        "Ida in the hall.|Ulf in the yard.",
        "Ida went home.|<Where is Ida?>|Ulf left|<Where is Ulf?>",
        "The objects R and L are over there. The object R is above the object L.|L is below Q.",
    ],
)
def test_rows_that_are_sentences_are_neither_joined_nor_dropped(text):
    assert shape(text.replace("|", "\n").replace("<", "").replace(">", "")) == text


@pytest.mark.parametrize(
    ("ending", "answer"),
    [
        ("Where is Ida?\tmap room", "map room"),
        ("Where is Ida? \tmap room\t1", "map room@1"),
        ("Where is Ida?    map room    1", "map room@1"),
        ("Where is Ida? map room", "map room"),
        ("Where is Ida? cellar", "cellar"),
        ("Where is Ida? (map room)", "map room"),
        ("Where is Ida? -> map room", "map room"),
        ("Where is Ida? The map room.", "The map room"),
        ("Where is Ida?\nmap room", "map room"),
        ("Q: Where is Ida?\nA: cellar", "cellar"),
        ("Q. Where is Ida?\nA. cellar", "cellar"),
        ("Q1: Where is Ida? A1: St. Luke's", "St. Luke's"),
        ("**Question:** Where is Ida?\n\n**Answer:** cellar.", "cellar"),
        ("Question:\nWhere is Ida?\nAnswer:\ncellar", "cellar"),
        ("Questions:\n1. Where is Ida?\nAnswers:\n1. cellar", "cellar"),
        ("Q: Where is Ida?\nA:", ""),
        ("Where is Ida?\t\t1", "@1"),
    ],
)
@pytest.mark.parametrize("after", ["", "\nUlf went home."])
def test_an_answer_goes_with_its_question(ending, answer, after):
    expected = f"Ida went to the map room.|<Where is Ida?{'=' * (answer[:1] not in '@')}{answer}>"
    assert shape(f"Ida went to the map room.\n{ending}{after}") == expected + after.replace("\n", "|")


@pytest.mark.parametrize(
    "title", ["Shopping list", "My test story", "What Ida did\n", "Chapter 1: The Start", "Ida Goes to Town", "Day 2"]
)
def test_a_title_is_dropped(title):
    assert shape(f"{title}\nIda went home\nUlf left\nWhere is Ida") == "Ida went home|Ulf left|<Where is Ida>"


def test_a_fact_is_not_lost_inside_a_question():
    assert shape("ida left; ulf went home, where is ulf?") == "ida left|ulf went home|<where is ulf?>"
    assert shape("If Ida left, where is Ulf?") == "<If Ida left, where is Ulf?>"


def test_accents_are_composed():
    assert shape("1 Zoe\u0308 left.") == "Zo\u00eb left."


@pytest.mark.parametrize("tab", ["\t", " ", "    "])
@pytest.mark.parametrize(("answer", "support"), [("gate 1", (1,)), ("2", (1, 2)), ("pen,cup", (2, 1)), ("s,e", (2,))])
def test_tabs_may_have_become_spaces(tab, answer, support):
    text = f"1 Ida went to gate 1.\n2 Ida left.\n3 Kya hai?{tab}{answer}{tab}{' '.join(map(str, support))}\n4 Ulf left."
    [story] = stories_in(text)
    assert story.lines[2:] == (Line(3, "Kya hai?", True, answer, support), Line(4, "Ulf left."))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 Ida left.\n2 Where is Ida?\n1 Ulf left.\n2 Where is Ulf?", [[1, 2], [1, 2]]),
        ("1 Ida left.\n1 Where is Ida?", [[1], [1]]),
        ("0. Ida left.\n1. Where is Ida?\n0. Ulf left.\n1. Where is Ulf?", [[0, 1], [0, 1]]),
        ("Ida left.\n\n\nWhere is Ida?\n---\nUlf left.\n-----\n---\n", [[1, 2], [1]]),
        ("Story 1\nIda left.\nStory 2: Ulf left.\nWhere is Ulf?", [[1], [1, 2]]),
        ("First tale\n1. Ida left.\n2. Where is Ida?\n\nSecond tale\n1. Ulf left.", [[1, 2], [1]]),
        ("A title\n---\nIda left.", [[1]]),
        ("1. Ida left.\n2. Ulf left.\n\n1. Where is Ida?\n2. Where is Ulf?", [[1, 2, 3, 4]]),
        ("Ida left. Ulf left.\n1) Where is Ida?\n2) Where is Ulf?", [[1, 2, 3, 4]]),
        ("1. Ida left.\n1. Ulf left.\n1. Where is Ida?", [[1, 2, 3]]),
        ("7 Ida left.\n9 Ulf left.\nWhere is Ida?", [[7, 9, 10]]),
        ("1. Ida left. Ulf left.\n2. Where is Ida?", [[1, 1, 2]]),
        ("1 Ida left. 2 Ulf left. 3 Where is Ida?", [[1, 2, 3]]),
        ("1. Ida went to the\n   hall.\n2. Where is Ida?", [[1, 2]]),
        ("a) Ida left.\nb) Where is Ida?", [[1, 2]]),
        ("A. Ida left.\nB. Where is Ida?", [[1, 2]]),
        ("\n \n", []),
    ],
)
def test_where_stories_end_and_how_lines_are_numbered(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize("ending", ["---", "1 Ulf left."])
def test_a_story_is_given_before_the_line_after_its_end_is_read(ending):
    lines = iter(["1 Ida left.", "2 Where is Ida?", ending, "unread"])
    _, story = next(stories_by_task(lines, "a pipe"))
    assert (len(story.lines), list(lines)) == (2, ["unread"])


def test_the_quick_way_through_babi_agrees_with_the_general_one():
    generator = random.Random(0)
    words = ["Ida", "went", "to", "the", "hall", "is", "kya", "E", "o'clock", "7", "left,", "Where", "of"]
    for _ in range(300):
        rows = []
        for number in range(1, generator.randint(2, 6)):
            text = " ".join(["Ulf", *generator.choices(words, k=generator.randint(2, 6)), "hall"])
            rows.append((number, text + generator.choice([".", ".", "?\tn,e\t1", "? \thall\t1 2"])))
        quick, general = ("\n".join(f"{number}{style} {text}" for number, text in rows) for style in ("", ")"))
        assert list(stories_in(quick)) == list(stories_in(general))


def test_every_typed_case_is_one_story_with_all_its_questions(shared_data):
    for case in map(json.loads, (shared_data / "stories/typed.jsonl").read_text("utf-8").splitlines()):
        [story] = stories_in(case["text"])
        assert [line.expected for line in story.questions] == [None] * len(case["answers"]), case["id"]


@pytest.mark.parametrize("name", ["babi.txt", "babi_qa.jsonl", "muennighoff_babi.jsonl", "babilong.json"])
def test_each_circulating_format_gives_the_same_questions(shared_data, name):
    stories = read_stories(shared_data / "stories/formats" / name)
    answers = [line.expected for story in stories for line in story.questions]
    assert answers == ["garden", "hallway", "milk,football", "football"]


def test_colour_codes_are_not_part_of_a_sentence():
    [story] = stories_in("\x1b[1;31mIda went to the hall.\x1b[0m\nWhere is Ida?\n")
    assert story.lines[0].text == "Ida went to the hall."
