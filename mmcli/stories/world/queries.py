"""How each kind of question is answered from the state of the world."""

from mmcli.stories.clause import Clause
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.spelling import COMPASS, OFFSETS, UNKNOWN
from mmcli.stories.world.finding import Finding
from mmcli.stories.world.layout import UP, opposite, step_of
from mmcli.stories.world.spatial_wording import SCALES
from mmcli.stories.world.state import BARE_PLACES, INDEFINITE, State
from mmcli.stories.world.whereabouts import TODAY, Time, counted, time_of
from mmcli.stories.world.wording import Meaning, meanings

# An empty list is an answer to these only if the story has heard of their subject.
_LISTS = ("carrying", "count", "holder", "present", "headcount", "visitors")
_ENCLOSING = ("house", "building", "flat", "apartment", "village", "town", "city", "country")


def find(state: State, clause: Clause) -> Finding | None:
    """None if the question is not understood."""
    if clause.form not in meanings(True) or any(
        key in INDEFINITE or key.startswith("same ") for key in clause.entities
    ):
        return None
    meaning, role_names = meanings(True)[clause.form]
    roles = dict(zip(role_names, clause.entities, strict=True))
    if (when := time_of(clause.marks, TODAY[0])) is not None:
        finding = _at_a_time(state, meaning, roles, when)
    elif meaning.kind in _LISTS and clause.entities[0] not in state.mentioned:
        finding = Finding()
    else:
        finding = _places(state, meaning, roles) or _traits(state, meaning, roles) or _layouts(state, meaning, roles)
    if finding is None:
        return None
    is_about_subject = meaning.kind in ("is_in", "before", "after", "why", "is", "is_a")
    return finding._replace(about=finding.about + (clause.entities[:1] if is_about_subject else clause.entities))


def _at_a_time(state: State, meaning: Meaning, roles: dict[str, str], when: Time) -> Finding | None:
    if meaning.kind not in ("where", "is_in", "visited"):
        return None
    finding = state.whereabouts.where_at(roles["who"], when)
    return finding if meaning.kind == "where" else _among(roles["where"], finding, otherwise="no")


def _among(entity: str, finding: Finding, otherwise: str) -> Finding:
    word = "yes" if entity in finding.entities else otherwise if finding.entities else UNKNOWN
    return finding._replace(word=word, entities=())


def _places(state: State, meaning: Meaning, roles: dict[str, str]) -> Finding | None:
    places, who, what, where = state.whereabouts, roles.get("who", ""), roles.get("what", ""), roles.get("where", "")
    match meaning.kind:
        case "where" if who in state.plane.exits and not places.now(who).places:
            return Finding(convention="the story gives only its direction from other things: ask about that")
        case "where":
            return places.where(who)
        case "first":
            return places.first_visit(who)
        case "is_in" if where in _ENCLOSING and where not in state.mentioned:
            return places.is_in(who, where)._replace(convention=f"no place in the story is taken to be in the {where}")
        case "is_in":
            return places.is_in(who, where)
        case "is" if roles["quality"] in BARE_PLACES:
            return places.is_in(who, roles["quality"])
        case "before" | "after":
            return places.next_to_visit(who, where, -1 if meaning.kind == "before" else 1)
        case "visited":
            support = places.visit_to(who, where)
            return Finding("yes" if support else UNKNOWN, support=support)
        case "visitors":
            visits = {key: places.visit_to(key, where) for key in list(places.visits) if key not in places.things}
            return Finding("nobody", tuple(filter(visits.get, visits)), sum(visits.values(), ()))
        case "present":
            return places.present(where, meaning.detail == "things")
        case "headcount":
            return counted(places.present(where, want_things=False))
        case "carrying":
            return places.carrying(who)
        case "count":
            return counted(places.carrying(who))
        case "holder":
            return places.holder(what)
        case "has":
            holder = places.holder(what)
            word = "yes" if who in holder.entities else "no" if what in state.mentioned else UNKNOWN
            return holder._replace(word=word, entities=())
        case "given" | "taken" | "dropped":
            return places.deed(meaning.kind, meaning.detail, roles)
    return None


def _traits(state: State, meaning: Meaning, roles: dict[str, str]) -> Finding | None:
    traits, who = state.traits, roles.get("who", "")
    match meaning.kind:
        case "attitude":
            return traits.attitude(who, meaning.detail)
        case "feels":
            return _among(roles["other"], traits.attitude(who, meaning.detail), otherwise=UNKNOWN)
        case "kind":
            return traits.kind(who)
        case "is_a":
            finding = _among(roles["kind"], traits.kind(who), otherwise="no")
            return finding._replace(convention="each thing is taken to be of one kind" * (finding.word == "no"))
        case "colour":
            return traits.colour(who)
        case "is" if roles["quality"] in lx.COLOURS:
            return _among(roles["quality"], traits.colour(who), otherwise="no")
        case "is" if roles["quality"] in lx.MOODS:
            return _among(roles["quality"], traits.mood(who), otherwise=UNKNOWN)
        case "mood":
            return traits.mood(who)
        case "why":
            return traits.motive(who, roles["other"])
        case "destination":
            return traits.destination(who)
    return None


def _layouts(state: State, meaning: Meaning, roles: dict[str, str]) -> Finding | None:
    a, b, plane = roles.get("a", ""), roles.get("b", ""), state.plane
    axis = opposite(UP) if "bottom" in meaning.kind else UP
    match meaning.kind:
        case "route":
            return plane.route(a, b)
        case "offset" | "bearing":
            return plane.offset(a, b, OFFSETS if meaning.kind == "offset" else COMPASS)
        case "neighbour":
            return plane.neighbours(b, step_of(meaning.detail))
        case "behind":
            return plane.neighbours(a, opposite(step_of(meaning.detail)))
        case "holds":
            return plane.exceeds(a, b, step_of(meaning.detail))
        case "exceeds":
            return state.scales[meaning.detail].exceeds(a, b, UP)
        case "top" | "bottom":
            finding = state.scales[meaning.detail].summit(axis)
            words = "|".join(SCALES[meaning.detail]).split("|")  # a sentence about anyone could name a new extreme
            return finding._replace(about=(*finding.about, *words, *(f"{word[:-1]}st" for word in words)))
        case "top_of_two" | "bottom_of_two":
            return state.scales[meaning.detail].further_of(a, b, axis)
        case "towards_top" | "towards_bottom":
            return state.scales[meaning.detail].beyond(a, axis)
    return None
