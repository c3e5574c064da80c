import os
import random
import re

import pytest

from mmcli.errors import LimitError
from mmcli.stories.generator.cast import Noun
from mmcli.stories.generator.writer import fill
from mmcli.stories.grammar import spotting
from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.grammar.spotting import parser_for
from mmcli.stories.story import Line
from mmcli.stories.world.simulator import Simulator
from mmcli.stories.world.wording import expand, form_of, templates


def read(*sentences, parser=None):
    """The forms and entities of the last sentence."""
    parser = parser or StoryParser()
    lines = [Line(number, text, text.endswith("?")) for number, text in enumerate(sentences, 1)]
    return [clause[:2] for clause in [parser.parse(line) for line in lines][-1]]


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        ("Ann zorped to the blue room.", [("_1 zorped to _2", ("ann", "blue room"))]),
        ("The big dog blick the bone.", [("_1 blick _2", ("big dog", "bone"))]),
        ("Ann has gone back to the hall.", [("_1 go to _2", ("ann", "hall"))]),
        ("Ann's got a kite.", [("_1 have _2", ("ann", "kite"))]),
        ("Ann put the cup down.", [("_1 put down _2", ("ann", "cup"))]),
        ("Ann and Bob ran home.", [("_1 run _2", ("ann", "home")), ("_1 run _2", ("bob", "home"))]),
        ("Ann took a cup and went out.", [("_1 take _2", ("ann", "cup")), ("_1 go out", ("ann",))]),
        ("Ann ran home because she was cold.", [("_1 be _2", ("ann", "cold")), ("_1 run _2", ("ann", "home"))]),
        ("Ann went to town to buy milk.", [("_1 go to _2", ("ann", "town")), ("to buy _1", ("milk",))]),
        ("Ann is in the lab or in the gym.", [("_1 be in _2 or _3", ("ann", "lab", "gym"))]),
        ("Pip is a grey goose.", [("_1 be a _2", ("pip", "geese")), ("_1 be _2", ("pip", "grey"))]),
        ("How do I get to the inn from the mill?", [("how you get from _1 to _2", ("mill", "inn"))]),
    ],
)
def test_a_sentence_becomes_forms_over_entities(sentence, clauses):
    assert read(sentence) == clauses


@pytest.mark.parametrize(
    ("story", "entities"),
    [
        (["Kim went to the inn.", "Then she took a cup."], ("kim", "cup")),
        (["Mary gave the cup to John.", "He went to the inn."], ("john", "inn")),
        (["Kim took a cup.", "The bell rang.", "She dropped it."], ("kim", "cup")),
        (["The cup was taken by Kim.", "She went to the inn."], ("kim", "inn")),
        (["Kim ran to the inn.", "The lake lies north of the inn.", "She took a cup."], ("kim", "cup")),
        (["Kim went to the inn.", "Lee went there too."], ("lee", "inn")),
        (["Kim has a red bicycle.", "Lee took the bicycle."], ("lee", "red bicycle")),
    ],
)
def test_a_pronoun_or_a_shorter_name_finds_its_entity(story, entities):
    assert read(*story)[0][1] == entities


def test_every_phrasing_that_the_generator_writes_parses_to_its_form():
    things = {"what": "tin cup", "where": "dining room", "other": "attic", "origin": "shed", "a": "lamp", "b": "inn"}
    bare = {"who": "Ann", "giver": "Bob", "kind": "owl", "quality": "hungry", "means": "car"}
    nouns = {role: Noun(name) for role, name in things.items()} | {role: Noun(name, "") for role, name in bare.items()}
    checked = 0
    for is_question in (False, True):
        for template in (template for group in templates(is_question).values() for template in group):
            for phrasing in expand(template) if template[0] != "!" else ():
                text = fill(phrasing, nouns, is_past=not is_question and checked % 2 == 0)
                form, roles = form_of(phrasing)
                keys = tuple("owls" if role == "kind" else nouns[role].key for role in roles)
                assert read(text[0].upper() + text[1:] + ".?"[is_question]) == [(form, keys)], text
                checked += 1
    assert checked > 2000


def test_capitals_and_articles_find_entities_in_strange_wording():
    sentence = "Ada Lee is the aunt of Bo's rival near the mill."
    assert read(sentence, parser=parser_for("capitals")) == [
        ("_1 is aunt of _2 s rival near _3", ("ada lee", "bo", "mill"))
    ]


def test_a_pattern_numbers_each_entity_once():
    sentence = "A and B are side by side with A on the left."
    assert read(sentence, parser=parser_for(r"\b[A-Z]\b")) == [
        ("_1 and _2 are side by side with _1 on left", ("a", "b"))
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no CPU timer")
def test_a_pattern_that_backtracks_without_end_is_stopped(monkeypatch):
    monkeypatch.setattr(spotting, "PATTERN_SECONDS", 0.05)
    with pytest.raises(LimitError, match="--entities pattern"):
        read("Ida walked slowly over to the far end of the long hall.", parser=parser_for(r"(.*.*)*#"))


def test_shuffled_words_never_crash_the_grammar_or_the_simulator():
    rng = random.Random(0)
    phrasings = [p for asks in (False, True) for group in templates(asks).values() for p in expand(group[0])[:3]]
    strays = re.split(" ", "and or , ; he she it they there a an will not 's 12 Ann two home yesterday of to then : é")
    understood = 0
    for _ in range(300):
        parser = StoryParser()
        simulator = Simulator(parser.names)
        for number in range(1, 13):
            text = re.sub(
                r"\{\w+\}", lambda _: rng.choice(["Ann", "Bob", "the box", "it", "red"]), rng.choice(phrasings)
            )
            words = re.sub("[~=]", "", text).split()
            for _ in range(rng.randrange(3)):
                start = rng.randrange(len(words) + 1)
                words[start : start + rng.randrange(3)] = rng.choices(strays, k=rng.randrange(3))
            for line in (Line(number, " ".join(words)), Line(number, " ".join(words), is_question=True)):
                clauses = parser.parse(line)
                assert clauses
                if line.is_question:
                    understood += simulator.ask(clauses) is not None
                else:
                    simulator.tell(line, clauses)
    assert understood > 100
