"""Whether two spellings are the same answer."""

import re
import unicodedata

NUMBER_WORDS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
COMPASS_LETTERS = {"n": "north", "s": "south", "e": "east", "w": "west"}  # as bAbI writes a route

_COUNTS = {word: str(count) for count, word in enumerate(NUMBER_WORDS)} | {"nothing": "0", "zero": "0"}
# The last four are the compass of bAbI's Hindi files.
_STEP = re.compile(
    r"(north|south)([- ]?(east|west))?|east|west|((upper|lower)-)?(left|right)|up|down|above|below"
    r"|uttar|dakshin|poorav|paschim"
)
_SEPARATOR = re.compile(r",(?: ?(?:and then|and|then) )?| (?:and then|and|then) ", re.IGNORECASE)
_LEAD = re.compile(r"^(?:(?:in|at) (?=the ))?(?:the|an?) ")


def spell_count(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)


def same_answer(answer: str, expected: str) -> bool:
    """Ignores letter case and articles. Lists compare in any order, routes step by step."""
    if answer == expected:
        return True
    ours, theirs = _items(answer), _items(expected)
    if {answer.strip(), expected.strip()} & {"N", "S", "E", "W"}:
        return ours == theirs  # a lone capital is somebody's name, not a point of the compass
    if _is_route(answer, ours) or _is_route(expected, theirs):
        return _in_full(ours) == _in_full(theirs)
    return sorted(ours) == sorted(theirs)


def _items(answer: str) -> list[str]:
    text = unicodedata.normalize("NFC", answer).replace("’", "'").replace(".", " ")
    items = (_LEAD.sub("", item.strip().casefold()) for item in _SEPARATOR.split(" ".join(text.split())))
    return [_COUNTS.get(item, item) for item in items]


def _in_full(route: list[str]) -> list[str]:
    return [COMPASS_LETTERS.get(step, step) for step in route]


def _is_route(answer: str, items: list[str]) -> bool:
    """bAbI writes a step as one small letter, whichever letter its shuffled files use."""
    return all(_STEP.fullmatch(item) or (len(item) == 1 and item.isalpha() and answer.islower()) for item in items)
