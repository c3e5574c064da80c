"""Finds clauses that are separate variables, though their writer probably meant one."""

from collections.abc import Iterator, Mapping
from itertools import islice

from mmcli.logic.english import words as w
from mmcli.logic.english.clause import Clause, Words, lowered
from mmcli.logic.english.verbs import PLAIN_OF_PRESENT, stem

_MOST_WARNINGS = 10
_SLIGHT = w.AUXILIARIES | w.INDEFINITE | w.INTENSIFIERS | w.TIMES | {"the", "be", "been", "get", "gets", "got"}
_PREFIXES = ("un", "in", "im", "dis", "non-", "non")
_WEATHER = set(map(stem, w.WEATHER))

Mark = tuple[str, ...]


def likely_slips(clauses: Mapping[str, Clause]) -> list[str]:
    """`clauses` maps each label to its clause."""
    warnings = [
        f"'{first}' and '{second}' are read as unrelated; if one repeats or denies the other, word them alike"
        for first, second in islice(_near_pairs(clauses), _MOST_WARNINGS)
    ]
    for label, clause in clauses.items():
        words = lowered(clause.positives()[0])
        pronouns = [word for word in words if word in w.POINTING_PRONOUNS]
        is_impersonal = pronouns == ["it"] and (not _WEATHER.isdisjoint(map(stem, words)) or words[-1].endswith("day"))
        if pronouns and not is_impersonal:
            warnings.append(f"'{pronouns[0]}' is not traced to what it stands for: '{label}' is a variable of its own")
        if _may_run_on(clause.rest):
            warnings.append(f"'{label}' is read as one clause; if it is two, put a connective between them")
    return warnings[:_MOST_WARNINGS]


def _may_run_on(rest: Words) -> bool:
    """As in "the dog barks the cat runs"."""
    return any(
        word in PLAIN_OF_PRESENT and index and (w.is_name(rest[index - 1]) or "the" in rest[: index - 1][-1:])
        for index, word in enumerate(rest)
    )


def _near_pairs(clauses: Mapping[str, Clause]) -> Iterator[tuple[str, str]]:
    """Clauses are near if they leave one mark, so the work grows with their number and not with its square."""
    first_with: dict[Mark, str] = {}
    for label, clause in clauses.items():
        near = {first_with.setdefault(mark, label): None for mark in _marks(clause)}
        yield from ((other, label) for other in near if other != label)


def _marks(clause: Clause) -> Iterator[Mark]:
    first, *others = clause.positives()[0]
    written = [first.lower() if clause.subject[1:] else first, *others]  # "A dog barks", but "A is tall"
    words = [word.lower() for word in written if word.lower() not in _SLIGHT or w.is_name(word)]
    stems = tuple(map(stem, words))
    yield stems
    for index, word in enumerate(words):
        before, after = stems[:index], stems[index + 1 :]
        if word.endswith("ly") and len(words) > 2:
            yield before + after
        if word in w.OPPOSITES:
            yield (*before, stem(w.OPPOSITES[word]), *after)
        for prefix in _PREFIXES:
            if word.startswith(prefix) and len(word) > len(prefix) + 3:
                yield (*before, stem(word.removeprefix(prefix)), *after)
        if word.isalpha() and 2 < len(word) < 30:
            # A short word with one letter changed is usually another word: cat, hat.
            spellings = w.near_spellings(word) if len(word) > 3 else {word}
            yield from ((*before, f"~{spelling}", *after) for spelling in sorted(spellings))
