"""Word classes and inflection. Nothing here says what a word means."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("the a an")
DETERMINERS = ARTICLES | _words("his her their its my your our some another all every each")
PRONOUNS = _words("he she it they him her them")
COPULAS = _words("be is are was were am been being")
DO = _words("do does did")
HAVE = _words("have has had")
MODALS = _words("will would can could may might must should shall")
QUESTION_WORDS = _words("where who whom whose what which why how when")
PARTICLES = _words("up down away off out aside over behind")
PREPOSITIONS = PARTICLES | _words(
    """to into onto in on at of from with without for by about inside within outside under underneath beneath below
    above atop near beside between through across along around past toward towards before after than as via upon
    against among during until beyond relative compared"""
)
FUNCTION_WORDS = (
    PREPOSITIONS
    | QUESTION_WORDS
    | _words(
        """not no never anymore neither nor if unless whether that this these those many much more less most least
        expensive almost nearly maybe perhaps probably possibly earlier previously already always often sometimes
        usually only except instead because so but while although though once twice first last ahead o'clock"""
    )
)
# Dropped: they join or colour a clause and leave its facts alone.
ASIDES = _words(
    """then afterwards afterward later next finally eventually meanwhile subsequently soon now currently still also
    too just again back both either here there directly immediately straight due very really quite rather somewhat
    slightly far quickly slowly quietly carefully suddenly happily gently hurriedly eagerly calmly briskly silently
    promptly luckily sadly fortunately unfortunately however accidentally alone together lastly please exactly
    altogether"""
)
DIRECTIONS = _words(
    "north south east west northeast northwest southeast southwest left right upper lower top bottom front"
)
# Adjectives and nouns that take a complement, and so belong to the form.
RELATIONAL = _words("afraid scared frightened terrified fearful fond keen rid hold possession")
STATIVE = _words("lie stand sit hang fit belong weigh cost")  # verbs whose subject need not be alive
ASKED_NOUNS = _words(
    """color colour way route path direction directions relation position location objects things items people
    persons object thing item person room place one kind animal"""
)

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "yesterday", "today", "tomorrow")
DAY_PARTS = ("morning", "noon", "afternoon", "evening", "night")

COLOURS = _words(
    """red orange yellow green blue purple pink brown black white gray grey violet gold golden silver beige teal
    turquoise crimson scarlet maroon navy indigo cream tan amber lilac magenta cyan"""
)
MOODS = _words(
    """hungry thirsty tired bored cold hot sleepy sick ill lonely sad happy angry curious worried exhausted dirty
    restless anxious nervous starving famished parched weary chilly freezing upset stressed unwell excited wet"""
)
NUMERALS = _words("two three four five six seven eight nine ten eleven twelve twenty several few")
ADJECTIVES = COLOURS | MOODS | _words("big small little large tiny huge old new young heavy shiny wooden empty")

# Pronouns agree with these; any other name agrees with whichever pronoun first refers to it.
FEMININE = _words(
    """mrs ms miss mum mom mother grandma aunt sister queen girl woman lady mary sandra julie emily jessica lily alice
    anna ann anne emma olivia sophie sarah sara laura lucy jane kate grace ella clara maria susan lisa linda nina
    rose ruth helen hannah julia amy eve mia chloe rachel carol beth priya fatima"""
)
MASCULINE = _words(
    """mr sir dad father grandpa uncle brother king boy man john daniel fred bill jeff bob tom james peter paul david
    mark michael george jack ben harry henry oliver william joe jim mike steve dave adam luke leo max omar ahmed
    carlos hugo victor oscar"""
)

_IRREGULAR = """
    go went gone, come came come, run ran run, drive drove driven, ride rode ridden, fly flew flown, swim swam swum,
    creep crept crept, flee fled fled, speed sped sped, stride strode stridden, leap leapt leapt, slide slid slid,
    get got gotten, take took taken, buy bought bought, steal stole stolen, find found found, catch caught caught,
    win won won, hold held held, keep kept kept, bring brought brought, leave left left, put put put, set set set,
    lay laid laid, throw threw thrown, lose lost lost, let let let, give gave given, lend lent lent, sell sold sold,
    send sent sent, stand stood stood, sit sat sat, hang hung hung, hide hid hidden, feel felt felt, see saw seen,
    become became become, grow grew grown, think thought thought, speak spoke spoken, say said said, tell told told,
    make made made, eat ate eaten, drink drank drunk, sleep slept slept, sing sang sung, hear heard heard,
    know knew known, forget forgot forgotten, meet met met, fall fell fallen, break broke broken, wear wore worn,
    have had had, fit fit fit, quit quit quit, fling flung flung, begin began begun, write wrote written,
    choose chose chosen, feed fed fed"""
_REGULAR = """
    move travel journey walk head hurry rush dash stroll wander march jog sprint race cycle sail climb crawl hike
    proceed return relocate step sneak tiptoe trek skip hop amble saunter trudge limp bolt dart drift retreat retire
    escape venture commute row ski skate stumble stagger shuffle scurry slip pop nip advance traipse scoot trundle
    enter reach visit arrive land end turn show stop stay remain wait rest live locate situate position lie exit
    depart vacate abandon pick grab collect fetch lift snatch seize acquire obtain retrieve gather purchase receive
    accept borrow pocket scoop grasp claim recover secure pack carry own possess clutch haul drag drop discard release
    dump ditch toss deposit place store stash relinquish misplace dispose hand pass loan deliver donate present award
    gift offer push roll fear dread scare frighten terrify like love enjoy adore seem belong contain weigh cost
    smile laugh yawn sneeze whistle sigh cough nod shrug hum wonder dream talk listen wave admire remember mention
    describe imagine praise thank greet phone call look glance stare want need wish try plan decide hope ask follow
    chase hunt hate dislike detest cross continue check order play work use open close watch help border start"""
_DOUBLED = _words("travel jog step trek skip hop slip pop nip stop grab drag drop nod shrug hum plan")
_DOUBLED |= _words("run swim get win put set let sit fit quit forget begin")


def _stem(verb: str) -> str:
    return verb + verb[-1] if verb in _DOUBLED else verb


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("go", "hero", "potato") else "s")


def third_person(verb: str) -> str:
    return "has" if verb == "have" else _with_s(verb)


def gerund(verb: str) -> str:
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    return re.sub("(?<![eo])e$", "", _stem(verb)) + "ing"


def _with_ed(verb: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "i", _stem(verb)).removesuffix("e") + "ed"


_PRINCIPAL_PARTS = [entry.split() for entry in _IRREGULAR.split(",")]
_PRINCIPAL_PARTS += [[verb, _with_ed(verb), _with_ed(verb)] for verb in _REGULAR.split()]
PAST = {verb: past for verb, past, _ in _PRINCIPAL_PARTS} | {"lie": "lay"}
PARTICIPLE = {verb: participle for verb, _, participle in _PRINCIPAL_PARTS} | {"lie": "lain"}

PAST_FORMS = {past: verb for verb, past in PAST.items()} | {"traveled": "travel", "fitted": "fit", "snuck": "sneak"}
PARTICIPLES = {participle: verb for verb, participle in PARTICIPLE.items()} | {"got": "get", "traveled": "travel"}
GERUNDS = {gerund(verb): verb for verb in PAST} | {"traveling": "travel"}
S_FORMS = {third_person(verb): verb for verb in PAST}
LEMMAS = PAST_FORMS | PARTICIPLES | GERUNDS | S_FORMS | {verb: verb for verb in PAST}
LEMMAS |= dict.fromkeys(("lay", "lays", "laid", "laying"), "lie")  # "lay" is a form of both verbs

_PLURALS = dict(
    pair.split(":")
    for pair in """mouse:mice louse:lice goose:geese man:men woman:women child:children person:people ox:oxen
    foot:feet tooth:teeth wolf:wolves calf:calves elf:elves dwarf:dwarves thief:thieves knife:knives leaf:leaves
    sheep:sheep deer:deer fish:fish moose:moose bison:bison salmon:salmon trout:trout goldfish:goldfish
    zombie:zombies movie:movies cookie:cookies magpie:magpies pixie:pixies collie:collies budgie:budgies
    bus:buses walrus:walruses octopus:octopuses mosquito:mosquitoes buffalo:buffaloes""".split()  # noqa: SIM905
)
_SINGULARS = {many: one for one, many in _PLURALS.items()}


def graded(word: str) -> list[str]:
    """ "tallest" is "most taller", so that it shares a word with the facts that it asks about."""
    return (
        ["most", word[:-2] + "r"]
        if word.endswith("est") and not word.endswith("west") and word not in LEMMAS
        else [word]
    )


def plural(noun: str) -> str:
    before, space, head = noun.rpartition(" ")
    return before + space + _PLURALS.get(head, _with_s(head))


def singular(noun: str) -> str:
    before, space, head = noun.rpartition(" ")
    regular = re.sub("(?<=..[^aeiou])ies$", "y", head)
    if regular == head:
        regular = re.sub("(?:(?<=ss|ch|sh)|(?<=x))es$|(?<![siu])s$", "", head)
    return before + space + _SINGULARS.get(head, regular)


def is_plural(noun: str) -> bool:
    return singular(noun) != noun or noun.rpartition(" ")[2] in _SINGULARS
