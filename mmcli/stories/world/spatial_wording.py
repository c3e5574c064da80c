"""The phrasings of positions and orderings, which are too regular to list in wording.toml. The notation is the same."""

import re

_STAND = "~be|~lie|~stand|~sit|~hang|~be =located|~be =situated|~be =positioned|~be =placed"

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


def add_positions(statements: Table, questions: Table) -> None:
    for point, phrases in _PLACINGS.items():
        step, neighbour, behind, holds = [], [], [], []
        for phrase in phrases:
            star, phrase = "*" * phrase.startswith("*"), phrase.lstrip("*")
            step += [f"{star}{{a}} ~be {phrase} {{b}}", f"{{a}} ({_STAND}) {phrase} {{b}}"]
            neighbour += [
                f"{star}what is {phrase} {{b}}",
                f"(what =(lies|stands|sits|hangs)|(who|which place|which room) is|what is =located) {phrase} {{b}}",
            ]
            behind += [f"{star}what ~be {{a}} {phrase}"]
            holds += [f"{star}~be {{a}} {phrase} {{b}}", f"~do {{a}} (lie|stand|sit|hang) {phrase} {{b}}"]
        step.append(f"{{a}} ~be at the {_CLOCK[point]} o'clock position (relative to|of) {{b}}")
        step.append(f"({point}|to the {point}) of {{b}} (is|=lies|=stands) {{a}}")
        statements["step", point] = step
        if point in ("north", "south", "east", "west"):
            questions["neighbour", point], questions["behind", point] = neighbour, behind
            questions["holds", point] = holds


def add_orderings(statements: Table, questions: Table) -> None:
    for scale, (more, less) in SCALES.items():
        statements["more", scale] = [f"{{a}} ~be ({more}) than {{b}}", f"{{b}} ~be ({less}) than {{a}}"]
        questions["exceeds", scale] = [f"~be {{a}} ({more}) than {{b}}", f"~be {{b}} ({less}) than {{a}}"]
        for end, words in (("top", more), ("bottom", less)):
            superlatives = re.sub(r"er\b", "est", words).replace("more", "most").replace("less", "least")
            questions[end, scale] = [f"(who|what|which|which one) is (the|) ({superlatives})"]
            questions[f"{end}_of_two", scale] = [f"(who|what|which) is ({words}), {{a}} or {{b}}"]
            questions[f"towards_{end}", scale] = [f"(who|what) is ({words}) than {{a}}"]
    statements["more", "size"] += ["*{a} ~be bigger than {b}", "*{b} ~fit inside {a}", "{b} ~fit (in|into|within) {a}"]
    questions["exceeds", "size"] += ["*~be {a} bigger than {b}", "*~do {b} fit in {a}"]
    questions["exceeds", "size"] += ["(~do|will|would|can) {b} fit (in|inside|into) {a}"]
    for scale, verb in (("weight", "weigh"), ("price", "cost")):
        statements["more", scale] += [f"({{a}} ~{verb} more than {{b}}|{{b}} ~{verb} less than {{a}})"]
        questions["exceeds", scale] += [f"~do ({{a}} {verb} more than {{b}}|{{b}} {verb} less than {{a}})"]
    statements["more", "speed"] += ["({a} ~run faster than {b}|{b} ~run slower than {a})"]
    statements["more", "queue"] = ["({a} ~(be|stand|sit) (in front of|ahead of) {b}|{b} ~(be|stand|sit) behind {a})"]
    questions["exceeds", "queue"] = ["~be ({a} (in front of|ahead of) {b}|{b} behind {a})"]
    questions["towards_top", "queue"] = ["(who|what) is (in front of|ahead of) {a}"]
    questions["towards_bottom", "queue"] = ["(who|what) is behind {a}"]
