"""What a mental model holds, who it is read from, and how it is drawn."""

import pytest

import mmcli
from mmcli.stories import limits
from mmcli.stories.answering import Answerer
from mmcli.stories.formats import stories_in
from mmcli.stories.pictures.exact_map import confirms
from mmcli.stories.pictures.picture import Description, Presence, Spot, Stop
from mmcli.stories.world.layout import Layout

ERRANDS = "Ida went to the hall. Ida took the cup. Tom went to the yard. Tom took the pen. Ida went to the attic."
VILLAGE = "The inn is north of the mill. The pond is east of the mill."

either_engine = pytest.mark.parametrize("engine", ["neural", "exact"])


def picture_of(text, engine="auto", model=None):
    return next(Answerer(engine, model).reports(stories_in(text), draws=lambda *_: True)).picture


@either_engine
def test_who_is_where_holding_what(engine):
    picture = picture_of(f"{ERRANDS} Tom dropped the pen.", engine)
    assert picture.whereabouts == [Presence("Ida", "attic", ["cup"]), Presence("Tom", "yard"), Presence("pen", "yard")]
    assert [(line.name, line.stops) for line in picture.timelines] == [("Ida", [Stop("hall"), Stop("attic")])]
    assert (picture.engine, picture.verified) == (engine, True if engine == "exact" else None)


@either_engine
def test_alternatives(engine):
    picture = picture_of("Ida is either in the hall or the yard. Tom is not in the shed.", engine)
    assert picture.whereabouts == [Presence("Ida", None, [], ["hall", "yard"]), Presence("Tom", None, not_in=["shed"])]


@either_engine
def test_a_timeline_follows_dates(engine):
    (timeline,) = picture_of("On Friday Ida went to the pier. On Monday Ida went to the mill.", engine).timelines
    assert timeline.stops == [Stop("mill", "monday"), Stop("pier", "friday")]


def test_a_timeline_says_when_it_is_cut_short():
    (timeline,) = picture_of(" ".join(f"Ida went to room {n}." for n in range(20)), "exact").timelines
    assert ([stop.place for stop in timeline.stops], timeline.complete) == ([f"room {n}" for n in range(13, 20)], False)


@either_engine
def test_a_map(engine):
    picture = picture_of(VILLAGE, engine)
    assert sorted(picture.maps[0], key=str) == [Spot("inn", 0, 1), Spot("mill", 0, 0), Spot("pond", 1, 0)]
    assert picture.notes == ["a map assumes that all steps are equally long"]


def test_north_is_drawn_up(mmcli):
    assert "│ inn  │      │\n├──────┼──────┤\n│ mill │ pond │" in mmcli("babi", stdin=VILLAGE).stdout


def test_a_map_names_the_fact_that_equal_steps_cannot_show():
    text = "Ann is left of Bo. Cy is left of Bo. Ann is left of Cy."
    assert any(note.startswith("the map cannot show line") for note in picture_of(text, "exact").notes)


def test_the_check_of_a_map_refuses_a_wrong_one():
    plane = Layout([])
    plane.place("inn", (0, 1), "mill", 1)
    plane.place("pond", (1, 0), "mill", 2)
    assert confirms(plane, [{"mill": (5, 5), "inn": (5, 6), "pond": (6, 5)}])
    assert not confirms(plane, [{"mill": (5, 5), "inn": (5, 6), "pond": (4, 5)}])
    assert not confirms(plane, [{"mill": (5, 5), "inn": (5, 6)}])


@either_engine
def test_an_ordering_keeps_open_what_the_story_does(engine):
    text = "Cy is shorter than Bo. Ann is taller than Bo. Ann is taller than Di. Ann is taller than Cy."
    (ordering,) = picture_of(text, engine).orderings
    assert (ordering.scale, sorted(ordering.chains)) == ("height", [["Ann", "Bo", "Cy"], ["Ann", "Di"]])


@either_engine
def test_kinds_and_colours(engine):
    assert picture_of("Lily is a swan. Lily is white. Greg is a swan.", engine).descriptions == [
        Description("Lily", "swan", "white"),
        Description("Greg", "swan", "white", colour_is_guess=True),
    ]


@pytest.mark.parametrize("text", [ERRANDS, VILLAGE])
def test_a_right_network_is_verified(text):
    picture = picture_of(text)
    assert (picture.engine, picture.verified) == ("neural", True)
    assert picture.neural_readings == picture.readings > 0


def test_a_wrong_network_is_corrected_and_the_picture_says_so(blank_model, mmcli):
    picture, exact = picture_of(f"{ERRANDS} {VILLAGE}", model=blank_model), picture_of(f"{ERRANDS} {VILLAGE}", "exact")
    assert (picture.whereabouts, picture.maps, picture.engine) == (exact.whereabouts, exact.maps, "exact")
    assert "from the exact engine" in " ".join(mmcli("babi", "--model", blank_model, stdin=ERRANDS).stdout.split())


def test_each_question_has_the_picture_of_its_own_moment(babi_json):
    lines = babi_json("Ida went to the hall. Where is Ida? Ida went to the yard. Where is Ida?", "--explain")
    assert [line["picture"]["whereabouts"][0]["place"] for line in lines] == ["hall", "yard"]


def test_a_crowd_is_cut_but_keeps_whoever_is_asked_about():
    text = " ".join(f"Guest {n} went to room {n}." for n in range(300)) + " Where is Guest 3?"
    picture = mmcli.answer(text, engine="exact", explain=True)[0].picture
    assert len(picture.whereabouts) == 20 and picture.whereabouts[0] == Presence("Guest 3", "room 3")
    assert picture.notes == ["only 20 of 300 people are shown"]


@pytest.mark.parametrize(("engine", "place", "note"), [("auto", "attic", "stood in"), ("neural", None, "are missing")])
def test_past_its_budget_a_picture_says_so(monkeypatch, engine, place, note):
    monkeypatch.setattr(limits, "PICTURE_WORK", 3)
    picture = picture_of(ERRANDS, engine)
    assert (picture.whereabouts[0].place, picture.neural_readings) == (place, 0)
    assert picture.notes[0].endswith(note)
