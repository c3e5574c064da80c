"""What each phrasing means. The simulator reads by this table and the generator writes by it; no network sees it.

In a template, `(a|b)` is a choice, `{role}` an entity, `~verb` agrees with its subject and tense, and `=word` is a verb
that is already inflected. A leading `*` marks the plainest wording, and `!` one that is understood but never written.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from mmcli.stories import lexicon as lx


class Meaning(NamedTuple):
    kind: str
    detail: str = ""


_GO = """go|move|travel|journey|walk|run|drive|fly|ride|head|hurry|rush|dash|stroll|wander|march|jog|sprint|race|cycle
    |sail|swim|climb|crawl|hike|proceed|return|relocate|step|sneak|tiptoe|trek|skip|hop|amble|saunter|trudge|limp|bolt
    |dart|drift|retreat|retire|escape|flee|venture|commute|ski|skate|stumble|stagger|shuffle|scurry|slip|creep|speed
    |stride|come|advance|traipse|scoot|trundle"""
_GO_OFTEN = "go|walk|run|head|move|come|drive|hurry|wander|step|pop|nip"
_TAKE = """take|get|grab|pick up|collect|fetch|lift|snatch|seize|acquire|obtain|retrieve|gather|buy|purchase|find|steal
    |borrow|pocket|scoop up|grasp|claim|recover|secure|pack|catch|win|take up|lift up|gather up|take out"""
_DROP = """drop|discard|put down|set down|lay down|release|dump|ditch|abandon|lose|misplace|relinquish|throw away
    |toss away|toss aside|put away|put aside|set aside|leave behind|drop off|throw out|throw down|place down"""
_GIVE = "give|hand|pass|lend|sell|loan|toss|throw|award|gift|slip"
_STAND = "~be|~lie|~stand|~sit|~hang|~be =located|~be =situated|~be =positioned|~be =placed"
_ONE = "(objects|things|items)"

_STATEMENTS = {
    ("move", ""): [
        "*{who} ~(go|move|travel|journey) to {where}",
        "{who} ~(" + _GO + ") to {where}",
        "{who} ~(" + _GO + ") (into|to) {where}",
        "{who} ~(" + _GO_OFTEN + ") (back to|over to|down to|up to|out to|off to|inside|in to|out into|onto) {where}",
        "{who} ~(enter|reach|visit|arrive at|arrive in|get to|land in|end up in|end up at|turn up at) {where}",
        "{who} ~(show up at|stop at|stop by|land at|get into|leave for|set off for|head for|drop by) {where}",
        "!{who} (make way to|make way into|be move to|be take to|be carry to|be bring to) {where}",
    ],
    ("move", "bare"): ["{who} ~(go|walk|run|head|return|come|drive|hurry|get|arrive|fly|rush|stay|ride) {where}"],
    ("move", "from"): ["{who} ~(go|walk|run|move|travel|drive|fly|hurry) from {origin} to {where}"],
    ("move", "with"): ["{who} ~(go|walk|run|travel|drive) to {where} with {other}", "{who} ~follow {other} to {where}"],
    ("at", ""): [
        "*{who} ~be in {where}",
        "{who} ~be (in|at|inside) {where}",
        "{who} ~(stay|remain|wait|stand|sit|rest) (in|at) {where}",
        "{who} ~be =(standing|sitting|waiting|staying|hiding|resting|sleeping|playing|working) (in|at) {where}",
        "!{who} (be on|be locate in|sleep in|play in|hide in) {where}",
    ],
    ("lying", ""): ["{what} (~be|~lie|~be =lying|~be =kept|~be =stored) in {where}", "!{what} (lie|be lie) on {where}"],
    ("either", ""): [
        "*{who} ~be either in {where} or {other}",
        "{who} ~be (in|at|in either|at either|either at) {where} or {other}",
        "{who} ~(go|walk|move|travel|run) (to either|either to|to) {where} or {other}",
        "!{who} (might be|may be|could be) (in|at) {where} or {other}",
        "!{who} (be in|be at|go to) {where} or {other} or {third}",
    ],
    ("absent", ""): ["*{who} ~be not in {where}", "{who} ~be not (in|at|inside) {where}"],
    ("absent", "changed"): [
        "*{who} ~be no longer in {where}",
        "{who} ~be (no longer at {where}|not in {where} anymore|not at {where} anymore)",
    ],
    ("exit", ""): ["{who} ~(leave|exit|vacate|depart from|walk out of|go out of|run out of|step out of) {where}"],
    ("take", ""): ["*{who} ~(take|get|grab|pick up) {what}", "{who} ~(" + _TAKE + ") {what}"]
    + ["{who} ~(" + _TAKE + ") {what}", "{what} ~be =(taken|picked up|grabbed|found|bought|collected) by {who}"],
    ("take", "at"): ["{who} ~(find|buy|pick up|get|collect|grab) {what} (in|at) {where}"]
    + ["!{who} (find|pick up) {what} (on|under) {where}", "!{who} take {what} (off|out of) {where}"],
    ("take", "from"): ["{who} ~(take|borrow|buy|steal|snatch|get|grab|collect|pick up|fetch) {what} from {giver}"],
    ("have", ""): ["{who} (~have|~hold|~carry|~own|~clutch|~be =carrying|~be =holding|~have =got) {what}"]
    + ["{what} ~belong to {who}", "!{what} be with {who}"],
    ("lack", ""): ["{who} no longer ~(have|hold|carry) {what}", "!{who} (not have|be not carry|be not hold) {what}"]
    + ["!{who} (be no longer carry|be no longer hold) {what}", "!{who} not have {what} anymore"],
    ("drop", ""): ["*{who} ~(drop|discard|put down|leave) {what}", "{who} ~(" + _DROP + ") {what}"]
    + ["{who} ~(" + _DROP + "|get rid of) {what}", "{what} ~be =(dropped|discarded|put down) by {who}"],
    ("drop", "at"): ["{who} ~(drop|leave|lose|forget|abandon|drop off) {what} (in|at) {where}"],
    ("drop", "inside"): ["{who} ~(put|place|hide|store|stash|deposit) {what} (in|into|inside|on|under) {where}"]
    + ["{who} ~(leave|drop|set|lay|put down|set down) {what} on {where}"],
    ("give", ""): [
        "*{giver} ~(give|hand|pass) {what} to {who}",
        "{giver} ~(" + _GIVE + "|deliver|donate|present|return|hand over|pass over|give away) {what} to {who}",
        "{giver} ~(" + _GIVE + ") {who} {what}",
        "{who} ~(receive|accept) {what} from {giver}",
        "{what} ~be =(given|handed|passed|lent|sold) to {who} by {giver}",
        "!{who} be (give|hand) {what} by {giver}",
        "!{who} (receive|accept|be give|be hand) {what}",
    ],
    ("bring", ""): ["{who} ~(carry|take|bring|haul|drag|move) {what} (to|into) {where}"],
    ("kind", ""): ["*{who} ~be a {kind}"],
    ("quality", ""): ["*{who} ~be {quality}", "{who} ~(feel|become|grow|seem|be|be =feeling) {quality}"]
    + ["!{who} (look|turn) {quality}"],
    ("predicate", ""): ["{who} ~be {quality}"],
    ("attitude", "fear"): [
        "*{who} ~be afraid of {other}",
        "{who} (~fear|~dread|~be scared of|~be frightened of|~be terrified of|~be fearful of) {other}",
        "{other} ~(scare|frighten|terrify) {who}",
    ],
    ("attitude", "like"): ["{who} (~like|~love|~adore|~enjoy|~be fond of) {other}"],
    ("idle", "alone"): ["{who} ~(smile|laugh|yawn|sneeze|whistle|sigh|cough|nod|shrug|hum|sing|sit down|stand up)"]
    + ["!{who} (be whistle|be sing|be smile|sleep|rest|wait|wave|get up|look around)"],
    ("idle", "other"): ["{who} ~(talk to|speak to|listen to|wave to|smile at|thank|greet|phone|praise|call) {other}"],
    ("idle", ""): [
        "{who} ~(think about|think of|dream of|dream about|talk about|wonder about|ask about|look at) {other}",
        "{who} ~(admire|remember|mention|describe|imagine|hear about|glance at|stare at|want|need) {other}",
        "!{who} (open|close|watch|use|look for) {other}",
    ],
}

_QUESTIONS = {
    ("where", ""): ["*where ~be {who}", "where ~be {who} (now|=located|right now)"]
    + ["(what|which) (room|place) ~be {who} in", "in which (room|place) ~be {who}", "!where {who} end up"],
    ("where", "person"): ["where did {who} go", "where ~be {who} =(standing|staying)", "!where {who} (go to|walk to)"],
    ("where", "time"): ["where was {who}", "where did {who} (go|travel|walk)"],
    ("is_in", ""): ["*~be {who} in {where}", "~be {who} (at|inside|still in|still at) {where}", "!be {who} on {where}"],
    ("before", ""): ["*where was {who} before {where}", "where was {who} just before {where}"],
    ("before", "person"): ["where did {who} go before {where}"]
    + ["where was {who} before =(going to|reaching|entering|visiting) {where}"],
    ("after", ""): ["where was {who} after {where}", "where did {who} (go|travel) after {where}"],
    ("visited", ""): ["did {who} (go to|visit|enter) {where}", "!have {who} be (to|in) {where}"],
    ("visitors", ""): ["who =(went to|visited|entered|walked to|travelled to|moved to) {where}"],
    ("present", "people"): ["who is (in|at) {where}"],
    ("present", "things"): ["what is in {where}", "!what be (on|at) {where}"],
    ("headcount", ""): ["how many people are (in|at) {where}"],
    ("carrying", ""): ["*what ~be {who} =carrying", "what (~be {who} =holding|~do {who} (have|hold|carry|own))"]
    + ["(what|which) " + _ONE + " (~be {who} =carrying|~be {who} =holding|~do {who} have)"],
    ("count", ""): ["*how many objects ~be {who} =carrying"]
    + ["how many " + _ONE + " (~be {who} =carrying|~be {who} =holding|~do {who} (have|hold|carry|own))"],
    ("holder", ""): ["who (=has|=holds|=owns|=carries|is =carrying|is =holding) {what}"],
    ("has", ""): ["~do {who} (have|hold|carry|own|still have) {what}", "~be {who} =(carrying|holding) {what}"],
    ("given", "giver"): [
        "*who =gave {what} to {who}",
        "*who =gave {what}",
        "who =(gave|handed|passed|lent|sold|threw) ({what} to {who}|{who} {what}|{what})",
        "who did {who} (get|receive|borrow|take|buy) {what} from",
    ],
    ("given", "who"): [
        "*who did {giver} give {what} to",
        "*who =received {what}",
        "(who did {giver} (give|hand|pass|lend|sell) {what} to|to whom did {giver} (give|hand|pass) {what})",
        "who =(received|got|borrowed|took) {what} from {giver}",
    ],
    ("given", "what"): [
        "*what did {giver} give to {who}",
        "what did {giver} (give|hand|pass|lend|sell) (to {who}|{who})",
        "what did {who} (receive|get|borrow|take|buy) from {giver}",
        "what did {who} receive",
    ],
    ("taken", "who"): ["who =(took|picked up|grabbed|bought|found|collected|fetched|borrowed|stole|got) {what}"],
    ("taken", "what"): ["what did {who} (take|pick up|grab|buy|find|collect|fetch|borrow|get)"],
    ("dropped", "who"): ["who =(dropped|discarded|put down|lost) {what}"],
    ("dropped", "what"): ["what did {who} (drop|discard|put down|lose)"],
    ("dropped", "where"): ["where did {who} (drop|leave|put|discard|put down) {what}"],
    ("attitude", "fear"): ["*what ~be {who} afraid of", "what ~be {who} (scared|frightened|terrified) of"]
    + ["what ~do {who} (fear|dread)", "what =(scares|frightens) {who}", "!who be {who} (afraid|scared) of"],
    ("attitude", "like"): ["what ~do {who} (like|love|enjoy)", "what ~be {who} fond of"],
    ("feels", "fear"): ["~be {who} (afraid|scared) of {other}", "~do {who} fear {other}"],
    ("feels", "like"): ["~do {who} (like|love) {other}"],
    ("kind", ""): ["what ~be {who}", "!what (kind of animal|animal) be {who}"],
    ("is_a", ""): ["~be {who} a {kind}"],
    ("colour", ""): ["*what color ~be {who}", "(what|which) color ~be {who}", "what is the color of {who}"],
    ("is", ""): ["~be {who} {quality}"],
    ("mood", ""): ["how ~do {who} feel", "how ~be {who} =feeling"],
    ("why", "place"): ["*why did {who} go to {other}", "why (did|~do) {who} (" + _GO_OFTEN + "|travel) to {other}"]
    + [
        "why did {who} (" + _GO + ") to {other}",
        "why did {who} (enter|visit|go into) {other}",
        "!why be {who} in {other}",
    ],
    ("why", "thing"): ["*why did {who} get {other}", "why (did|~do) {who} (" + _TAKE + ") {other}"],
    ("destination", ""): ["*where will {who} go", "where will {who} (go next|head)"],
    ("route", ""): [
        "*how do you go from {a} to {b}",
        "how (do|can|would) you (go|get|walk|travel) (from {a} to {b}|to {b} from {a})",
        "what is the (way|route|path) from {a} to {b}",
        "(which|what) way do you (go|walk) from {a} to {b}",
    ],
    ("offset", ""): [
        "*what is the relation of {a} to {b}",
        "where ~be {a} (relative to|in relation to|compared to) {b}",
    ],
    ("bearing", ""): ["(which|what|in which|in what) direction ~be {a} from {b}"],
}

# How "A is ... B" is said for each step from B to A.
_PLACINGS = {
    name: [f"*{name} of", f"(to the|just|directly|due) {name} of"] for name in ("north", "south", "east", "west")
} | {name: [f"({name}|to the {name}) of"] for name in ("northeast", "northwest", "southeast", "southwest")}
for _point, _phrases in {
    "north": ["*above", "(over|on top of|higher than|directly above)"],
    "south": ["*below", "(under|beneath|underneath|lower than|directly below)"],
    "east": ["*to the right of", "(right of|on the right of|on the right side of)"],
    "west": ["*to the left of", "(left of|on the left of|on the left side of)"],
    "northeast": ["to the (upper|top) right of"],
    "northwest": ["to the (upper|top) left of"],
    "southeast": ["to the (lower|bottom) right of"],
    "southwest": ["to the (lower|bottom) left of"],
}.items():
    _PLACINGS[_point] += _phrases
_CLOCK = {"north": "12", "east": "3", "south": "6", "west": "9"}
_CLOCK |= {"northeast": "(1|2)", "southeast": "(4|5)", "southwest": "(7|8)", "northwest": "(10|11)"}

# Each ordering, with its comparatives for more and for less.
SCALES = {
    "size": ("bigger|larger", "smaller|tinier"),
    "height": ("taller|longer", "shorter"),
    "age": ("older", "younger|newer"),
    "weight": ("heavier", "lighter"),
    "speed": ("faster|quicker", "slower"),
    "strength": ("stronger", "weaker"),
    "wealth": ("richer|wealthier", "poorer"),
    "price": ("more expensive|pricier", "cheaper|less expensive"),
    "warmth": ("hotter|warmer", "colder|cooler"),
    "width": ("wider|broader", "narrower"),
    "loudness": ("louder", "quieter"),
    "wit": ("smarter|cleverer", "duller"),
}

Table = dict[tuple[str, str], list[str]]


def _add_positions(statements: Table, questions: Table) -> None:
    for point, phrases in _PLACINGS.items():
        step, neighbour, behind, holds = [], [], [], []
        for phrase in phrases:
            star, phrase = "*" * phrase.startswith("*"), phrase.lstrip("*")
            step += [f"{star}{{a}} ~be {phrase} {{b}}", f"{{a}} ({_STAND}) {phrase} {{b}}"]
            neighbour += [f"{star}what is {phrase} {{b}}", f"(what =(lies|stands|sits|hangs)|who is) {phrase} {{b}}"]
            behind += [f"{star}what ~be {{a}} {phrase}"]
            holds += [f"{star}~be {{a}} {phrase} {{b}}", f"~do {{a}} (lie|stand|sit|hang) {phrase} {{b}}"]
        step.append(f"{{a}} ~be at the {_CLOCK[point]} o'clock position (relative to|of) {{b}}")
        step.append(f"({point}|to the {point}) of {{b}} (is|=lies|=stands) {{a}}")
        statements["step", point] = step
        if point in ("north", "south", "east", "west"):
            questions["neighbour", point], questions["behind", point] = neighbour, behind
            questions["holds", point] = holds


def _add_orderings(statements: Table, questions: Table) -> None:
    for scale, (more, less) in SCALES.items():
        statements["more", scale] = [f"{{a}} ~be ({more}) than {{b}}", f"{{b}} ~be ({less}) than {{a}}"]
        questions["exceeds", scale] = [f"~be {{a}} ({more}) than {{b}}", f"~be {{b}} ({less}) than {{a}}"]
        for end, words in (("top", more), ("bottom", less)):
            superlatives = re.sub(r"er\b", "est", words).replace("more", "most").replace("less", "least")
            questions[end, scale] = [f"(who|what|which) is (the {superlatives.replace('|', '|the ')}|{superlatives})"]
            questions[f"{end}_of_two", scale] = [f"(who|what|which) is ({words}), {{a}} or {{b}}"]
            questions[f"towards_{end}", scale] = [f"(who|what) is ({words}) than {{a}}"]
    statements["more", "size"] += ["*{a} ~be bigger than {b}", "*{b} ~fit inside {a}", "{b} ~fit (in|into|within) {a}"]
    questions["exceeds", "size"] += ["*~be {a} bigger than {b}", "*~do {b} fit in {a}"]
    questions["exceeds", "size"] += ["(~do|will|would|can) {b} fit (in|inside|into) {a}"]


@cache
def templates(is_question: bool) -> dict[Meaning, list[str]]:
    statements, questions = dict(_STATEMENTS), dict(_QUESTIONS)
    _add_positions(statements, questions)
    _add_orderings(statements, questions)
    return {Meaning(*key): group for key, group in (questions if is_question else statements).items()}


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every phrasing of a template."""
    return tuple(" ".join(phrasing.split()) for phrasing in _choices(template.lstrip("*!")))


def _choices(text: str) -> Iterator[str]:
    options: list[list[list[str]]] = [[]]  # for each option of this level, the spellings of each of its pieces
    depth = start = 0
    for match in re.finditer(r"[(|)]|$", text):
        if depth == 0:
            options[-1].append([text[start : match.start()]])
            start = match.end()
            if match[0] == "|":
                options.append([])
        depth += (match[0] == "(") - (match[0] == ")")
        if depth == 0 and match[0] == ")":
            options[-1].append([choice.strip() for choice in _choices(text[start : match.start()])])
            start = match.end()
    for pieces in options:
        yield from map("".join, product(*pieces))


def form_of(phrasing: str) -> tuple[str, tuple[str, ...]]:
    """The form that the grammar makes of a phrasing, and the role of each of its blanks."""
    words, roles = [], []
    for word in phrasing.replace("right now", "").replace(",", "").replace("~have =got", "get").split():
        bare = word.lstrip("~=")
        if word[0] == "{":
            roles.append(word[1:-1])
            words.append(f"_{len(roles)}")
        elif bare in lx.COPULAS:
            words.append("be")
        elif bare not in lx.DO and bare != "the" and bare not in lx.ASIDES:
            words.append(
                "who"
                if bare == "whom"
                else "lie"
                if bare == "lay"
                else lx.LEMMAS.get(bare, bare)
                if word[0] == "="
                else bare
            )
    return " ".join(words), tuple(roles)


@cache
def meanings(is_question: bool) -> dict[str, tuple[Meaning, tuple[str, ...]]]:
    """By form. Where two meanings share one ("left the room", "left the milk"), the first decides between them."""
    table: dict[str, tuple[Meaning, tuple[str, ...]]] = {}
    for meaning, group in templates(is_question).items():
        for template in group:
            for phrasing in expand(template):
                form, roles = form_of(phrasing)
                table.setdefault(form, (meaning, roles))
    return table
