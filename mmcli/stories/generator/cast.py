"""Names for a story's people, places, things and kinds, as many as it needs."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.references import key_of


def _listed(text: str) -> list[str]:
    return [" ".join(name.split()) for name in text.split(",")]


_WOMEN = _listed(
    """Alice, Amara, Beth, Carmen, Chloe, Dalia, Elena, Fiona, Greta, Hana, Ines, Julia, Keiko, Laura, Leila, Maria,
    Mei, Nadia, Olga, Paula, Rachel, Sofia, Tanya, Ursula, Vera, Wendy, Yasmin, Zara"""
)
_MEN = _listed(
    """Adam, Boris, Carlos, Dmitri, Emeka, Felix, George, Hassan, Ivan, Jamal, Kenji, Leo, Marco, Nikhil, Oscar, Pablo,
    Rafael, Samuel, Tomas, Umar, Victor, Walter, Yusuf, Zoran"""
)
_SURNAMES = _listed("Abbott, Baker, Costa, Diaz, Eriksen, Fischer, Gupta, Haddad, Ito, Jensen, Kim, Lopez, Mensah")
_PLACES = _listed(
    """attic, bakery, barn, cellar, chapel, clinic, courtyard, dining room, factory, garage, garden, greenhouse, gym,
    hallway, hotel, kitchen, laboratory, library, lobby, market, museum, nursery, office, orchard, pantry, park,
    playground, post office, school, shed, stadium, station, studio, theatre, town hall, warehouse, workshop"""
)
FOOD = _listed("apple, biscuit, peach, sandwich")
_THINGS = FOOD + _listed(
    """ball, banjo, blanket, book, bottle, brush, camera, candle, coin, compass, cup, tin opener, flute,
    hammer, hat, kettle, key, kite, ladder, lamp, magnet, mirror, notebook, pencil, pillow, radio, rope, scarf, spoon,
    ticket, torch, towel, trumpet, umbrella, vase, violin, whistle"""
)
_CONTAINERS = _listed("basket, cabinet, chest, crate, cupboard, drawer, locker, wardrobe")
_KINDS = _listed(
    """badger, beetle, camel, cat, crow, dog, donkey, duck, eagle, ferret, fox, frog, goat, goose, hawk, horse, lion,
    lizard, mouse, otter, owl, parrot, rabbit, sheep, snake, swan, tiger, toad, wolf, zebra"""
)


class Noun(NamedTuple):
    name: str
    article: str = "the"
    pronoun: str = "it"
    is_plural: bool = False

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def text(self) -> str:
        return f"{self.article} {self.name}".lstrip()


class Cast:
    """Each stream gives names that no other stream gives, without end."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._shared: dict[str, list[Noun]] = defaultdict(list)
        self.people = self._people()
        self.places = self._common(_PLACES, "room")
        self.things = self._common(_THINGS, "parcel")
        self.containers = self._common(_CONTAINERS, "trunk")
        self.kinds = self._kinds()

    def some(self, stream: str, count: int, may_share: bool) -> list[Noun]:
        """Often the same ones that another strand has, so that people walk about the map and have ages and kinds."""
        shared = self._shared[stream][:count] if may_share and self._rng.random() < 0.7 else []
        fresh = list(islice(getattr(self, stream), count - len(shared)))
        self._shared[stream] += fresh if may_share else []
        return shared + fresh

    def _shuffled(self, names: list[str]) -> list[str]:
        return self._rng.sample(names, len(names))

    def _people(self) -> Iterator[Noun]:
        for round_number in count():
            surname = _SURNAMES[round_number - 1] if 0 < round_number <= len(_SURNAMES) else str(round_number or "")
            for name in self._shuffled(_WOMEN + _MEN):
                yield Noun(f"{name} {surname}".rstrip(), "", "she" if name in _WOMEN else "he")

    def _common(self, names: list[str], numbered: str) -> Iterator[Noun]:
        yield from map(Noun, self._shuffled(names))
        yield from (Noun(f"{numbered} {number}", "") for number in count(1))

    def _kinds(self) -> Iterator[str]:
        for round_number in count():
            yield from (f"type-{round_number} {name}" if round_number else name for name in self._shuffled(_KINDS))


def kind_in_general(kind: str) -> Noun:
    return Noun(lx.plural(kind), "", "they", is_plural=True)


def bare(word: str) -> Noun:
    return Noun(word, "")
