import pytest

from mmcli import InputError
from mmcli.logic.formula import renamed
from mmcli.logic.reading import read_problem


def shape(sentence):
    """The reading, with the clauses lettered in order of appearance in it."""
    problem = read_problem([sentence])
    return str(renamed(problem.premises[0], dict(zip(problem.variables, "abcdef", strict=False))))


@pytest.mark.parametrize(
    ("sentence", "reading"),
    [
        ("If it rains, the street is wet.", '"it rains" -> "the street is wet"'),
        ("If it rains the street is wet", '"it rains" -> "the street is wet"'),
        ("Ann stays if it rains.", '"it rains" -> "Ann stays"'),
        ("Ann stays only if it rains.", '"Ann stays" -> "it rains"'),
        ("Ann stays unless it rains.", '(not "it rains") -> "Ann stays"'),
        ("Unless it rains, Ann stays.", '(not "it rains") -> "Ann stays"'),
        ("Ann is tall or rich.", '"Ann is tall" or "Ann is rich"'),
        ("Ann is not tall but rich.", '(not "Ann is tall") and "Ann is rich"'),
        ("Ann has neither a dog nor a cat.", '(not "Ann has a dog") and (not "Ann has a cat")'),
        ("Ann drinks tea and eats cake.", '"Ann drinks tea" and "Ann eats cake"'),
        ("Ann went to town and bought books.", '"Ann went to town" and "Ann bought books"'),
        ("Ann takes the bus or walks.", '"Ann takes the bus" or "Ann walks"'),
        ("Ann can swim but cannot fly.", '"Ann can swim" and (not "Ann can fly")'),
        ("Ann will buy tea or coffee.", '"Ann will buy tea" or "Ann will buy coffee"'),
        ("Ann goes to Paris or Rome.", '"Ann goes to Paris" or "Ann goes to Rome"'),
        ("There is an ace or a king, but not both.", '"there is an ace" xor "there is a king"'),
        ("Either Ann or Bob is guilty.", '"Ann is guilty" or "Bob is guilty"'),
        ("Both the cat and the dog sleep.", '"the cat sleeps" and "the dog sleeps"'),
        ("Neither Ann nor the twins are late.", '(not "Ann is late") and (not "the twins are late")'),
        ("Mr. Smith lies or Dr. Jones lies.", '"Mr. Smith lies" or "Dr. Jones lies"'),
        ("The geese honk if the fox yodels.", '"the fox yodels" -> "the geese honk"'),
        ("if not (p and q) then r", "(not (p and q)) -> r"),
        ("If P is false, then not Q.", "(not P) -> (not Q)"),
    ],
)
def test_the_clauses_are_the_variables(sentence, reading):
    problem = read_problem([sentence])
    assert (str(problem.premises[0]), problem.warnings) == (reading, [])


@pytest.mark.parametrize(
    ("sentence", "reading"),
    [
        ("It rains if and only if it is cold.", "a <-> b"),
        ("Either it rains, or else it snows.", "a xor b"),
        ("It rains or it snows, or both.", "a or b"),
        ("Either it rains or it snows or it hails.", "a or b or c"),
        ("It rains and it snows, or it hails.", "(a and b) or c"),
        ("It rains and either it snows or it hails.", "a and (b or c)"),
        ("It rains and (it snows or it hails).", "a and (b or c)"),
        ("Not both it rains and it snows.", "not (a and b)"),
        ("It is not the case that it rains, and it snows.", "(not a) and b"),
        ("It is not the case that if it rains then it snows.", "not (a -> b)"),
        ("If it rains, then if it freezes, then Ann slips.", "a -> (b -> c)"),
        ("If it rains, Ann stays, and if it snows, Bob skis.", "(a -> b) and (c -> d)"),
        ("If it rains, then either Ann stays or Bob stays, but not both.", "a -> (b xor c)"),
        ("If it rains, Ann stays; otherwise Ann leaves.", "(a -> b) and ((not a) -> c)"),
        ("The car is red, green, or blue.", "a or b or c"),
        ("If it rains, Ann stays. It rains.", "(a -> b) and a"),
    ],
)
def test_connectives_group_as_in_a_textbook(sentence, reading):
    assert shape(sentence) == reading


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("The baby cries.", "The baby doesn’t cry."),
        ("Sam watches TV.", "Sam does not watch TV."),
        ("The children play.", "The children don't play."),
        ("Ann has a car.", "Ann does not have a car."),
        ("Ann has a car.", "Ann has no car."),
        ("Ann has arrived.", "Ann hasn't arrived."),
        ("Ann does the dishes.", "Ann doesn't do the dishes."),
        ("Tom broke the vase.", "Tom didn't break the vase."),
        ("The bus stopped.", "The bus did not stop."),
        ("Ann travelled.", "Ann did not travel."),
        ("Ann traveled.", "Ann did not travel."),
        ("Ann can swim.", "Ann cannot swim."),
        ("Bob will come.", "Bob won't come."),
        ("There are clouds.", "There aren't any clouds."),
        ("There will be a picnic.", "There will be no picnic."),
        ("Zo\u00eb sings.", "Zoe\u0308 does not sing."),
        ("I am late.", "I'm not late."),
        ("It's raining.", "IT IS NOT RAINING."),
        ("Interest rates fall.", "Interest rates do not fall."),
        ("John's car starts.", "John's car doesn't start."),
    ],
)
def test_a_negative_clause_denies_its_positive(positive, negative):
    problem = read_problem([negative, positive])
    denial, statement = problem.premises
    assert (denial.kind, denial.operands, problem.warnings) == ("not", (statement,), [])


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("It rains and it snows or it hails.", "it may mean"),
        ("It is not the case that it rains and it snows.", "it may mean"),
        ("It rains or it snows or it hails, but not both.", "it may mean"),
        ("It rains and it snows if it is cold.", "one clause or several"),
        ("Ann is not tall or rich.", "may or may not cover"),
        ("Ann must not go.", "not the opposite"),
        ("A dog does not bark.", "any or some"),
        ("All men are mortal.", "quantifier"),
        ("Some dogs bark.", "quantifier"),
        ("No dog barks.", "quantifier"),
        ("One of the lamps is on.", "quantifier"),
        ("Ann stays because it rains.", "not a connective"),
        ("Ann believes that it rains.", "one clause inside another"),
        ("Ann thinks Bob is not tall.", "what is denied"),
        ("Ann sings even if it rains.", "does not state a condition"),
        ("Ann knows if it rains.", "does not state a condition"),
        ("Ann and Bob are married.", "both together"),
        ("Ann likes black or green tea.", "shares"),
        ("The red or the blue lamp is on.", "shares"),
        ("Ann or Bob's dog barks.", "shares"),
        ("Ann lacks tea or coffee.", "shares"),
        ("Ann was tired and walked home.", "shares"),
        ("Ann eats cake and drinks water.", "clause of its own"),
        ("Ann is tall but Bob is not.", "stops short"),
        ("It rains so Bob stays.", "two clauses"),
        ("It rains. Therefore Bob stays.", "--conclude"),
        ("Is it raining?", "a question"),
        ("If x > 5, Ann stays.", "unexpected '>' in an English sentence"),
        ("If it rains.", "stops short"),
    ],
)
def test_what_has_no_single_reading_is_refused_with_the_reason(sentence, reason):
    with pytest.raises(InputError, match=reason):
        read_problem([sentence])


@pytest.mark.parametrize(
    "text",
    [
        "a adn b",
        "rain impies wet",
        "Rain impies wet.",
        "a and b c",
        "p and q s.",
        "x1 x2",
        "a is b",
        "door open or alarm",
    ],
)
def test_a_mistyped_formula_is_never_a_clause(text):
    with pytest.raises(InputError):
        read_problem([text])


@pytest.mark.parametrize(
    "other",
    [
        "The stret is wet.",
        "The streets are wet.",
        "The street will be wet.",
        "The street was wet.",
        "A street is wet.",
        "The street is very wet.",
        "The street is dry.",
    ],
)
def test_clauses_that_differ_little_are_warned_of(other):
    problem = read_problem(["The street is wet."], other)
    assert "'the street is wet' and" in problem.warnings[0]


def test_clauses_that_differ_enough_are_not():
    sentences = ["The cat is in.", "The hat is in.", "Lamp 1 is on.", "Lamp 2 is on.", "Ann sings.", "Bob sings."]
    assert read_problem(sentences).warnings == []


def test_a_pronoun_is_warned_of():
    assert "'she' is not traced" in read_problem(["If Ann studies, she passes."]).warnings[0]


def test_a_formula_can_quote_a_clause():
    assert read_problem(["It rains.", 'not "it rains"']).variables == ["it rains"]
