"""The small words of English, by what they do in a clause."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = _words("is are am was were")
HAVE = _words("has have had")
DO = _words("does do did")
PLAIN_MODALS = _words("will would shall can could")
SCOPED_MODALS = _words("must should may might")  # "must not go" does not deny "must go"
AUXILIARIES = BE | HAVE | DO | PLAIN_MODALS | SCOPED_MODALS

INDEFINITE = _words("a an")
DEMONSTRATIVES = _words("this that these those")
NUMBERS = _words("one two three four five six seven eight nine ten eleven twelve")
DETERMINERS = INDEFINITE | DEMONSTRATIVES | _words("the my your his her its our their another no")
SUBJECT_PRONOUNS = _words("i you he she it we they there")
OBJECT_PRONOUNS = _words("me you him her it us them")
POINTING_PRONOUNS = _words("he she it they him her them")
PREPOSITIONS = _words(
    "about above across after against along among around at before behind below beside between by down during for "
    "from in inside into near of off on onto out outside over than through to toward towards under up with without"
)
TIMES = _words("today tomorrow tonight yesterday now")
INTENSIFIERS = _words("very quite rather too so fairly")
IRREGULAR_PLURALS = _words(
    "i you we they these those people children men women mice geese feet teeth police sheep fish"
)
WEATHER = _words(
    "rain snow hail sleet drizzle freeze thaw thunder pour storm sunny cloudy windy foggy misty icy frosty humid "
    "overcast chilly cold cool hot warm dark day night noon midnight morning evening late early weekend "
    "spring summer autumn winter"
)

# Enough to tell "the big dogs" from "the dog barks", and "is shut and locked" from "was tired and yawned".
ADJECTIVES = _words(
    "abroad absent alive angry asleep awake away bad big black blue bored broken brown busy cheap clean closed "
    "dark dead delayed dirty dry early easy empty even expensive fast first free fresh full good green grey guilty "
    "happy hard heavy high hot hungry ill innocent large last late little locked long lost loud low married new next "
    "nice odd off old on open other pink poor purple quiet ready red rich sad short shut sick "
    "slow small smart soft strong tall third tired unlocked warm weak wet white wise worried yellow young"
)
REPORTING = _words("believe claim doubt expect fear guess hear hope know say suspect think wish wonder")
COLLECTIVE = _words(
    "together other another married marry meet met agree agreed disagree differ different equal same alike similar "
    "related adjacent parallel couple pair team share match collide"
)
ASKING = _words("know ask wonder see check doubt decide")  # their "if" means "whether"
SUBORDINATORS = _words("so as after before assuming supposing given lest case yet")
# "Lacks tea or coffee" is not "lacks tea or lacks coffee".
OPAQUE = _words(
    "without than lack fail refuse want need try deny avoid forbid forbidden dislike hate doubt prefer reject prevent "
    "allow allowed require required unable choose confuse"
)
SELDOM_NOUNS = _words(
    "agree arrive bake become begin bring buy carry come die do eat enter fail get give go grow keep learn "
    "leave like lose make owe own pay read resign retire see sell send sing sit sleep speak stay swim take teach wait "
    "walk wear weep write"
)
OPPOSITES = {"off": "on", "closed": "open", "shut": "open", "odd": "even", "dead": "alive", "innocent": "guilty"}
OPPOSITES |= {"dry": "wet", "absent": "present", "asleep": "awake"}
SCOPED_ADVERBS = _words("often even just ever still yet quite longer")

QUANTIFIERS = _words(
    "all some every each any most many few several none nobody everybody somebody anybody everyone someone anyone "
    "nothing everything something anything nowhere everywhere somewhere anywhere always never sometimes only "
    "whoever whatever seldom rarely hardly scarcely"
)
NOT_TRUTH_FUNCTIONS = _words(
    "because since when whenever while until till once whether except who whom whose which where why how what "
    "maybe perhaps probably possibly necessarily"
)
CONCLUDING = _words("therefore hence thus consequently")
FORMULA_WORDS = _words("implies xor nand xnor")


def is_symbol(word: str) -> bool:
    """Such as p, Q or x1."""
    return bool(re.fullmatch(r"[^\W\d]\d*|\w+_\w*", word))


def is_name(word: str) -> bool:
    is_small_word = word.lower() in DETERMINERS | SUBJECT_PRONOUNS | PREPOSITIONS and word != "A"
    return (word[0].isupper() or word[0].isdigit()) and not is_small_word


def near_spellings(word: str) -> set[str]:
    """Two words share one of these if a letter was added, dropped, changed or moved."""
    return {word, *(word[:index] + word[index + 1 :] for index in range(len(word)))}
