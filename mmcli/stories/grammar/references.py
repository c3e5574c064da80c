"""Keeps track of a story's entities: their spellings, their shorter names, and what each pronoun stands for."""

import unicodedata
from typing import NamedTuple

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.story import Line

_NEAR = 3  # sentences; a pronoun that reaches further back is a guess
_REMEMBERED = 8  # antecedents kept for each kind of pronoun


def key_of(name: str) -> str:
    """Two spellings of a name have one key: "Dr. O’Brien" and "dr o'brien"."""
    return unicodedata.normalize("NFC", name.casefold()).replace("’", "'").replace(".", "")


class Referent(NamedTuple):
    keys: tuple[str, ...]
    rivals: tuple[str, ...] = ()
    is_distant: bool = False


class References:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self._described: dict[str, list[str]] = {}  # "bicycle": ["red bicycle"]
        self._owners: dict[str, tuple[str, ...]] = {}
        self._genders: dict[str, str] = {}
        self._people: list[str] = []  # the likeliest antecedent last
        self._bystanders: list[str] = []  # people in the latest clause other than its subject
        self._group: tuple[str, ...] = ()
        self._things: list[tuple[str, ...]] = []
        self._place = ""
        self._line: int | None = None  # None in a question
        self._sentence = 0
        self._named_in: dict[str, int] = {}  # a line
        self._seen_in: dict[str, int] = {}  # a count of sentences

    def begin(self, line: Line) -> None:
        self._line = None if line.is_question else line.number
        self._sentence += not line.is_question

    def lines_naming(self, keys: tuple[str, ...]) -> tuple[int, ...]:
        return tuple(self._named_in[key] for key in keys if key in self._named_in)

    def named(self, name: str, is_definite: bool = False) -> str:
        key = key_of(name)
        if key not in self.names and is_definite and len(self._described.get(key, ())) == 1:
            key = self._described[key][0]
        if self._line is not None:
            self._named_in[key], self._seen_in[key] = self._line, self._sentence
        if key not in self.names:
            self.names[key] = name
            adjective, _, rest = key.partition(" ")
            if rest and adjective in lx.ADJECTIVES:
                self._described.setdefault(rest, []).append(key)
        return key

    def changes_owner(self, key: str, owner: tuple[str, ...]) -> bool:
        """Whether "her bag" follows somebody else's "his bag"."""
        return bool(owner) and self._owners.setdefault(key, owner) != owner

    def kind(self, name: str) -> str:
        """A kind goes by its plural, so that "a mouse" meets "mice"."""
        key = key_of(name) if lx.is_plural(key_of(name)) else lx.plural(key_of(name))
        self.names[key] = name
        return key

    def spell_singular(self, kinds: tuple[str, ...]) -> None:
        """bAbI answers "wolf" to "Mice are afraid of wolves"."""
        for key in kinds:
            if key_of(self.names[key]) == key and lx.plural(lx.singular(key)) == key:
                self.names[key] = lx.singular(key)

    def resolve(self, pronoun: str, subjects: tuple[str, ...]) -> Referent | None:
        """`subjects` are those of the pronoun's own clause, which an object pronoun cannot mean."""
        if (referent := self._likeliest(pronoun, subjects)) is None:
            return None
        referent = Referent(
            referent.keys, tuple(filter(self._is_near, referent.rivals)), not self._is_near(referent.keys[0])
        )
        self._seen_in |= dict.fromkeys(referent.keys, self._sentence)
        return referent

    def _is_near(self, key: str) -> bool:
        return self._sentence - self._seen_in.get(key, 0) <= _NEAR

    def _likeliest(self, pronoun: str, subjects: tuple[str, ...]) -> Referent | None:
        if pronoun == "there":
            return Referent((self._place,)) if self._place else None
        if pronoun == "they" and self._group:
            return Referent(self._group)
        if pronoun in ("he", "him", "she", "her"):
            return self._person("he" if pronoun in ("he", "him") else "she", subjects)
        things = [keys for keys in self._things if keys != subjects]
        agreeing = [keys for keys in things if (len(keys) > 1 or lx.is_plural(keys[0])) == (pronoun != "it")]
        if pronoun == "them" and not agreeing:
            return Referent(self._group) if self._group else None
        likely = agreeing or things
        return Referent(likely[-1], likely[-2] if len(likely) > 1 else ()) if likely else None

    def _person(self, gender: str, subjects: tuple[str, ...]) -> Referent | None:
        people = [key for key in self._people if key not in subjects]
        if not people:
            return None
        agreeing = [key for key in people if self._gender(key) in (gender, "")]
        chosen = (agreeing or people)[-1]
        if chosen != people[-1]:
            return Referent((chosen,), () if self._gender(chosen) else (people[-1],))
        rivals = tuple(key for key in self._bystanders if key in agreeing and key != chosen)
        if not rivals:
            self._genders[chosen] = gender
        return Referent((chosen,), rivals)

    def _gender(self, key: str) -> str:
        first = key.partition(" ")[0]
        return self._genders.get(key) or ("she" if first in lx.FEMININE else "he" if first in lx.MASCULINE else "")

    def is_person(self, key: str) -> bool:
        return key in self._people or bool(self._gender(key))

    def saw_people(self, subjects: tuple[str, ...], others: list[str]) -> None:
        self._bystanders = others + list(subjects[:-1])
        mentioned = [*others, *subjects]
        self._people = [key for key in self._people if key not in mentioned][-_REMEMBERED:] + mentioned
        if len(subjects) > 1:
            self._group = subjects

    def saw_things(self, keys: tuple[str, ...]) -> None:
        self._things = [earlier for earlier in self._things[-1:] if earlier != keys] + [keys]

    def saw_place(self, key: str) -> None:
        self._place = key
