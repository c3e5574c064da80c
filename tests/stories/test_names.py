"""Entities are found by syntax, so awkward names must come out whole, in any position."""

import pytest

from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.grammar.references import key_of
from mmcli.stories.story import Line

PEOPLE = """Will, May, Hope, Chase, Drew, Rose, Pat, Ernest, Sally Ann, Aunt May, Dr. Who, Mrs. O'Neill, J. R.
    Smith, Ludwig van Beethoven, Jean-Paul, Zoë, Đặng Thị Hoa, 小明, Agent 47, Little Red, Old Tom, Mr. West,
    Kimberly, Anne Kimberly, Captain Hook, Prof. Young, Do-yun, Can, An, So-yeon, Dawn, Summer, North, Bob Jr., the
    farmer, the bus driver, the little girl, the head teacher, Grandpa Joe, Miss Green, B, Robot 2, Mary of
    Scotland"""
PLACES = """the waiting room, the drop zone, the walk-in closet, the lost property office, the left luggage office,
    the check-in desk, the first floor, the top floor, room A, Gate B, the fitting room, the bus stop, the hot dog
    stand, the well, the back garden, the North Wing, the Isle of Man, the drive, the morning room, the far field,
    flat 2B, St. John's Wood, the market place, the ski lift, the east wing, the upper deck, New York, the car wash,
    Tom's house, the doctor's office, the corner store, the hiding place, the front porch, the old mill, school, the
    office building, the parking lot, the rest room, the Hall of Mirrors, the ice cream shop, platform 9, the
    forest, the outside toilet, the Hague, the South Pole, the mountain pass, the under-stairs cupboard, the toy
    store"""
THINGS = """the watering can, the can of beans, the will, the pick axe, the skipping rope, the Sunday paper, the tea
    set, the pocket watch, the evening dress, the saw, the left shoe, the boarding pass, the hand cream, the
    birthday present, the box of matches, the iPad, the 3D glasses, the red folder, the oil painting, the jump
    leads, the cup of tea, the frying pan, the key ring, the remote control, the teddy bear, the bottle opener, the
    orange, the baked beans, the first aid kit, the butterfly net, the toy butterfly, the order form, the phone, the
    treasure chest, the top hat"""

FRAMES = [
    ("{who} went to {where}.", "_1 go to _2"),
    ("{who} picked up {what} there.", "_1 pick up _2"),
    ("{who} drops {what}.", "_1 drop _2"),
    ("Ivy gave {what} to {who}.", "_1 give _2 to _3"),
    ("{who} is no longer in {where}.", "_1 be no longer in _2"),
    ("{who} is either in {where} or the yard.", "_1 be in _2 or _3"),
    ("Yesterday {who} travelled to {where}.", "_1 travel to _2"),
    ("{who} moved to {where} this morning.", "_1 move to _2"),
    ("{where} is north of the yard.", "_1 be north of _2"),
    ("The yard is to the left of {where}.", "_1 be to left of _2"),
    ("{what} fits inside the crate.", "_1 fit inside _2"),
    ("The crate is bigger than {what}.", "_1 be bigger than _2"),
    ("Where is {who}?", "where be _1"),
    ("Where is {what}?", "where be _1"),
    ("Where was {what} before {where}?", "where be _1 before _2"),
    ("Is {who} in {where}?", "be _1 in _2"),
    ("What is {who} carrying?", "what be _1 carry"),
    ("Who gave {what} to {who}?", "who give _1 to _2"),
    ("Who did {who} give {what} to?", "who _1 give _2 to"),
    ("What is {where} east of?", "what be _1 east of"),
    ("How do you go from {where} to the yard?", "how you go from _1 to _2"),
    ("Does {what} fit in the crate?", "_1 fit in _2"),
    ("Why did {who} go to {where}?", "why _1 go to _2"),
]
USUAL = {"who": "Tom", "where": "the barn", "what": "the ball"}
NAMES = [
    (role, " ".join(name.split()))
    for role, names in (("who", PEOPLE), ("where", PLACES), ("what", THINGS))
    for name in names.split(",")
]


def misread(role, name, spell):
    wrong = []
    for frame, form in FRAMES:
        if f"{{{role}}}" in frame:
            text = frame.format(**USUAL | {role: name})
            text = spell(text[0].upper() + text[1:])
            clauses = StoryParser().parse(Line(1, text, text.endswith("?")))
            if [clause.form for clause in clauses] != [form] or key_of(name).removeprefix("the ") not in clauses[
                0
            ].entities:
                wrong.append((text, clauses[0][:2]))
    return wrong


@pytest.mark.parametrize(("role", "name"), NAMES)
def test_a_name_is_one_entity_wherever_it_stands(role, name):
    assert misread(role, name, str) == []


@pytest.mark.parametrize(("role", "name"), [(r, n) for r, n in NAMES if n not in ("An", "Dr. Who", "Anne Kimberly")])
def test_a_name_in_lower_case_is_one_entity_unless_it_is_a_function_word(role, name):
    assert misread(role, name, str.lower) == []
