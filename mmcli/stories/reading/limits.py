"""How much the readers take. A BABILong sample of ten million tokens fits."""

from mmcli.errors import LimitError

MAX_CHARACTERS = 64_000_000  # in a line, in a story, and in a JSON file that is not JSON Lines
MAX_SENTENCES = 1_000_000  # in a story
MAX_JSON_CONTAINERS = 4_000_000  # each takes twenty times its text in memory


def check_story_size(place: str, sentences: int, characters: int = 0) -> None:
    if sentences > MAX_SENTENCES:
        raise LimitError(f"{place}: a story has more than the limit of {MAX_SENTENCES:,} sentences")
    if characters > MAX_CHARACTERS:
        raise LimitError(f"{place}: a story has more than the limit of {MAX_CHARACTERS:,} characters")
