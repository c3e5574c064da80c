"""The state of a story's world, and how each kind of statement changes it."""

from collections import defaultdict

from mmcli.stories.clause import Clause
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.world.finding import Conflict
from mmcli.stories.world.layout import UP, Layout, step_of
from mmcli.stories.world.traits import Traits
from mmcli.stories.world.whereabouts import TODAY, Time, Whereabouts, time_of
from mmcli.stories.world.wording import Meaning, meanings

BARE_PLACES = ("home", "upstairs", "downstairs", "outside", "inside", "outdoors", "indoors", "abroad")
VAGUE = frozenset(["he", "she", "it", "they", "him", "her", "them", "everyone", "everybody", "everything"])
INDEFINITE = VAGUE | {"someone", "somebody", "something", "nobody", "nothing", "anyone", "anything", "somewhere"}
# "Took a nap" and "is in a hurry" have the form of taking a thing and of being in a place.
_IDIOMS = """nap break shower bath look seat breath rest photo picture turn chance mood hurry trouble love pain danger
    charge tears idea headache cold dream fun time breakfast lunch dinner supper sleep temper patience distance air
    hug kiss smile wave call ride lesson advice noise mistake decision friends wish plan"""
IDIOMS = frozenset(_IDIOMS.split())
_TRANSPORT = frozenset(["bus", "train", "taxi", "cab", "tram", "ferry", "plane", "lift", "elevator", "stairs"])


class State:
    def __init__(self) -> None:
        self.conflicts: list[Conflict] = []
        self.mentioned: set[str] = set()
        self.whereabouts = Whereabouts(self.conflicts)
        self.traits = Traits(self.conflicts)
        self.plane = Layout(self.conflicts)
        self.scales: dict[str, Layout] = defaultdict(lambda: Layout(self.conflicts))
        self.day = TODAY[0]  # the one that was last named
        self._latest: Time = (0, -1)
        self._stated: dict[str, tuple[str, str, int]] = {}  # the last "is in" or "is not in", if nothing has followed

    def apply(self, clause: Clause) -> bool:
        """False if the clause is not understood, in which case it changes nothing."""
        self.mentioned.update(clause.entities)
        if clause.form not in meanings(False):
            return False
        meaning, role_names = meanings(False)[clause.form]
        roles = dict(zip(role_names, clause.entities, strict=True))
        meaning = self._disambiguate(meaning, roles, clause)
        if meaning.kind == "idle":
            return True
        when = time_of(clause.marks, self.day)
        is_flashback = when is not None and when < self._latest
        if not meaning.kind or not INDEFINITE.isdisjoint(clause.entities):
            return False
        if roles.get("what", "").partition(" ")[0] in lx.NUMERALS or roles.get("what", "")[:1].isdigit():
            return False  # "two apples" would be counted as one thing
        if is_flashback and meaning.kind not in ("move", "at", "either"):
            return False
        if when is not None:
            self.day, self._latest = when[0], max(when, self._latest)
        self._check_statement(meaning, roles, clause.line, when)
        self._change(meaning, roles, clause.line, when)
        return True

    def _disambiguate(self, meaning: Meaning, roles: dict[str, str], clause: Clause) -> Meaning:
        """Settles what the form alone leaves open, renaming `roles` to suit. An empty kind is not understood."""
        where, places = roles.get("where", ""), self.whereabouts
        heads = {role: key.rpartition(" ")[2] for role, key in roles.items()}
        is_bare = meaning == ("move", "bare")
        if heads.get("what") in IDIOMS or (heads.get("where") in IDIOMS and not is_bare):
            return Meaning("idle" if len(roles) == 2 and meaning.kind in ("take", "have", "at") else "")
        if is_bare and where not in BARE_PLACES:
            return self._as_thing(roles, where) if clause.form == "_1 get _2" else Meaning("")
        if meaning.kind == "consume" and roles["what"] not in places.things and lx.is_plural(roles["what"]):
            roles["other"] = roles.pop("what")
            return Meaning("attitude", "eat")
        if meaning.kind == "quality" and roles["quality"] not in lx.COLOURS | lx.MOODS:
            roles["where"] = roles.pop("quality")
            return Meaning("at" if roles["where"] in BARE_PLACES and clause.form == "_1 be _2" else "")
        if meaning.kind == "exit" and clause.form == "_1 leave _2" and self._is_thing(where, roles["who"]):
            roles["what"] = roles.pop("where")
            return Meaning("drop")
        if meaning.kind == "at" and "the" in clause.marks and roles["who"] not in places.people:
            roles["what"] = roles.pop("who")
            return Meaning("lying")
        if meaning.kind == "bring" and heads["what"] in _TRANSPORT:
            return Meaning("move")
        if meaning.kind == "bring" and roles["what"] in places.people:
            roles["other"] = roles.pop("what")
            return Meaning("move", "with")
        if meaning.kind == "bring" and where in places.people:
            roles["giver"], roles["who"] = roles["who"], roles.pop("where")
            return Meaning("give")
        if meaning == ("take", "from") and not self._could_give(roles["giver"], roles["what"]):
            del roles["giver"]
            return Meaning("take")
        if meaning == ("move", "by") and roles["means"] in places.things | places.people:
            return Meaning("")  # "went to the shed for the ladder"
        if meaning == ("move", "with") and roles["other"] in places.things:
            roles["what"] = roles.pop("other")
            return Meaning("bring")
        if meaning.kind == "drop" and where and places.is_container(where):
            return Meaning("drop", "inside")
        return Meaning("") if meaning.kind in ("move", "at") and where in places.people else meaning

    def _as_thing(self, roles: dict[str, str], key: str) -> Meaning:
        """What follows "got", if it is no place: a mood or a thing."""
        del roles["where"]
        roles["quality" if key in lx.MOODS else "what"] = key
        return Meaning("quality" if key in lx.MOODS else "idle" if key.rpartition(" ")[2] in IDIOMS else "take")

    def _is_thing(self, key: str, who: str) -> bool:
        return key in self.whereabouts.things and key not in self.whereabouts.now(who).places

    def _could_give(self, source: str, what: str) -> bool:
        places = self.whereabouts
        return source in places.people or not (places.is_container(source) or source in places.now(what).places)

    def _check_statement(self, meaning: Meaning, roles: dict[str, str], line: int, when: Time | None) -> None:
        """ "Ann is in the hall. Ann is not in the hall." is read as a change, as bAbI does, but is pointed out."""
        who = roles.get("who", "")
        earlier = self._stated.pop(who, None)
        if meaning in (("at", ""), ("absent", "")) and when is None:
            self._stated[who] = meaning.kind, roles["where"], line
            if earlier and earlier[0] != meaning.kind and earlier[1] == roles["where"]:
                self.conflicts.append(Conflict(line, (earlier[2],), (who,)))

    def _change(self, meaning: Meaning, roles: dict[str, str], line: int, when: Time | None) -> None:
        who = roles.get("who", "")
        match meaning.kind:
            case "step":
                self.plane.place(roles["a"], step_of(meaning.detail), roles["b"], line)
            case "more":
                self.scales[meaning.detail].place(roles["a"], UP, roles["b"], line)
            case "kind":
                self.traits.classify(who, roles["kind"], line)
            case "quality":
                self.traits.describe(who, roles["quality"], line)
            case "attitude":
                self.traits.attitudes[who, meaning.detail][roles["other"]] = line
            case _:
                for target in roles.values():
                    self.traits.act(who, target, line)
                self._change_whereabouts(meaning, roles, line, when)

    def _change_whereabouts(self, meaning: Meaning, roles: dict[str, str], line: int, when: Time | None) -> None:
        places = self.whereabouts
        who, what, where = roles.get("who", ""), roles.get("what", ""), roles.get("where", "")
        if meaning.detail == "at" and not places.is_container(where):
            places.move(who, (where,), (line,), when)
        match meaning.kind:
            case "move" | "at":
                for mover in (who, roles["other"]) if meaning.detail == "with" else (who,):
                    if "origin" in roles:
                        places.move(mover, (roles["origin"],), (line,), when)
                    places.move(mover, (where,), (line,), when)
                    if mover not in places.things:
                        places.people.add(mover)
            case "lying":
                places.things.add(what)
                if where not in places.now(what).places:
                    places.move(what, (where,), (line,))
            case "either":
                places.move(who, tuple(key for role, key in roles.items() if role != "who"), (line,), when)
            case "absent" | "exit":
                for place in (where, roles["other"]) if "other" in roles else (where,):
                    places.leave(who, place, line)
            case "take":
                kinds = ("taken", "given") if "giver" in roles else ("taken",)
                places.take(who, what, line, kinds, roles.get("giver", ""))
            case "have":
                places.take(who, what, line, ())
            case "lack" | "consume":
                places.lack(who, what)
            case "drop":
                places.drop(who, what, line, where if meaning.detail == "inside" else "")
            case "give":
                places.take(who, what, line, ("given",), roles.get("giver", ""))
            case "bring":
                if places.holders.get(what) != who:
                    places.take(who, what, line, ())
                places.move(who, (where,), (line,), when)
