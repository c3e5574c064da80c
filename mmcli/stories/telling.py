"""One story as it is told: to the grammar, and then to the network, the simulator or both."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from mmcli.errors import LimitError
from mmcli.stories import limits
from mmcli.stories.clause import Clause
from mmcli.stories.grammar.parser import UNREAD, StoryParser
from mmcli.stories.pictures.exact_map import Part, confirms, exact_parts, misdrawn_lines
from mmcli.stories.pictures.picture import Picture
from mmcli.stories.pictures.reader import PictureReader
from mmcli.stories.reasoner import Asked, Reasoner
from mmcli.stories.scoring import same_answer
from mmcli.stories.spelling import UNKNOWN, quoted
from mmcli.stories.story import Line
from mmcli.stories.world.simulator import MAX_WARNINGS, Simulator, Verdict
from mmcli.stories.world.state import State
from mmcli.stories.world.wording import meanings

_LINES_NAMED = 8  # in a note under a picture


class Inquiry(NamedTuple):
    """A question that waits for the network, which answers many at once."""

    line: Line
    asked: Asked | None  # None if the network is not to answer
    verdict: Verdict | None  # None if nothing checks, or if the simulator does not understand the question
    cautions: list[str]  # what the network could not read, for when nothing checks it
    picture: Picture | None


class Telling:
    def __init__(self, network: Reasoner | None, checks: bool, draws: bool = False) -> None:
        self.network = network
        self.parser = network.new_parser() if network else StoryParser()
        self.encoded = network.new_story() if network else None
        self.simulator = Simulator(self.parser.names) if checks else None
        # A network alone still needs someone to choose its probing questions, if it knows their wording.
        self._topics = State() if draws and not checks and network and network.settings.checked else None
        self._cautions: deque[str] = deque(maxlen=MAX_WARNINGS)
        self._cautions_in_all = self._clauses = 0
        self._answer_work = self._picture_work = limits.NETWORK_WORK  # what is left

    def tell(self, line: Line) -> None:
        clauses = self.parser.parse(line)
        self._clauses += len(clauses)
        if self._clauses > limits.CLAUSES:
            raise LimitError(f"it has more than the limit of {limits.CLAUSES:,} clauses")
        if self._clauses > limits.NETWORK_CLAUSES:
            self._hand_over()
        for clause in clauses:
            if self.encoded:
                self.encoded.tell(clause)
            if self._topics:
                self._topics.apply(clause)
        if self.simulator:
            self.simulator.tell(line, clauses)
        elif cautions := self._cautions_on(line, clauses):
            self._cautions += cautions
            self._cautions_in_all += len(cautions)

    def ask(self, line: Line, explain: bool = False) -> Inquiry:
        clauses = self.parser.parse(line) or [Clause(UNREAD, ())]
        asked = None
        if self.encoded:
            questions = [self.encoded.ask(clause) for clause in clauses]
            self._answer_work -= sum(question.length + 1 for question in questions)
            if self._answer_work < 0:
                self._hand_over()
            else:
                asked = questions, dict(self.parser.names)  # a copy, as a later line may respell a kind
        verdict = self.simulator.ask(clauses) if self.simulator else None
        cautions = [] if self.simulator else self._cautions_on(line, clauses) + self.doubts()
        picture = self.draw([key for clause in clauses for key in clause.entities]) if explain else None
        return Inquiry(line, asked, verdict, cautions, picture)

    def _hand_over(self) -> None:
        """The network hears no more of this story."""
        if self.encoded and not self.simulator:
            raise LimitError(limits.PAST_THE_NETWORK)
        self.encoded = None

    def doubts(self) -> list[str]:
        """What was not understood so far, or was read by a guess."""
        if self.simulator:
            return [doubt.message for doubt in self.simulator.doubts]
        hidden = self._cautions_in_all - len(self._cautions)
        return [f"{hidden:,} warnings of earlier lines are left out"] * (hidden > 0) + list(self._cautions)

    def contradictions(self) -> list[str]:
        return self.simulator.contradictions() if self.simulator else []

    def _cautions_on(self, line: Line, clauses: Sequence[Clause]) -> list[str]:
        if self.network is None:
            return []
        if any(clause.form == UNREAD for clause in clauses):
            return [f"line {line.number} was not understood: {quoted(line.text)}"]
        cautions = [f"in line {line.number}, {guess}" for guess in dict.fromkeys(c.guess for c in clauses) if guess]
        if words := dict.fromkeys(word for clause in clauses for word in self.network.unknown_words(clause)):
            cautions.append(f"line {line.number} has words that this model does not know: {quoted(', '.join(words))}")
        elif line.is_question and self.network.settings.checked and clauses[0].form not in meanings(True):
            cautions.append(f"this model was never asked a question worded like line {line.number}")
        return cautions

    def draw(self, focus: Sequence[str] = ()) -> Picture:
        """The picture as of now, with room kept for the entities in `focus`."""
        if not self.network and not self.simulator:
            return Picture(engine="neural", notes=["a network that reads plain words has no picture of its own"])
        witness = _Witness(self, min(limits.PICTURE_WORK, self._picture_work))
        reader = PictureReader(self.parser.names, focus, witness.ask)
        state = self.simulator.state if self.simulator else self._topics
        if state is None or state.plane.exits:
            reader.add_maps(witness.map())
        if state:
            reader.probe(state)
        self._picture_work -= witness.work
        picture = reader.picture
        picture.readings, picture.neural_readings = len(witness.readings), witness.neural_readings
        picture.notes += witness.notes
        if self.simulator:
            picture.verified = True
            if doubts := self.simulator.doubts:
                picture.notes.append(f"not understood, or read by a guess: {_lines([doubt.line for doubt in doubts])}")
            if conflicts := self.simulator.state.conflicts:
                picture.notes.append(f"at odds with earlier facts: {_lines([conflict.line for conflict in conflicts])}")
        if not self.simulator or 0 < picture.readings == picture.neural_readings:
            picture.engine = "neural"
        return picture


class _Witness:
    """Answers one picture's probing questions as any question is answered, and counts who spoke."""

    def __init__(self, telling: Telling, budget: int) -> None:
        self._telling, self._budget = telling, budget
        self.readings: dict[Clause, str] = {}
        self.neural_readings = self.work = 0
        self.notes: list[str] = []

    def ask(self, probes: Sequence[Clause]) -> list[str]:
        network, encoded, simulator = self._telling.network, self._telling.encoded, self._telling.simulator
        fresh = [probe for probe in probes if probe not in self.readings]
        guesses: Sequence[str | None] = [None] * len(fresh)
        if network and encoded and fresh and self._afford(len(fresh) * (encoded.ask(fresh[0]).length + 1)):
            guesses = network.answer([([encoded.ask(probe)], self._telling.parser.names) for probe in fresh])
        for probe, guess in zip(fresh, guesses, strict=True):
            verdict = simulator.label([probe]) if simulator else None
            self.readings[probe] = verdict.answer if verdict else guess or UNKNOWN
            self.neural_readings += guess is not None and same_answer(guess, self.readings[probe])
        return [self.readings[probe] for probe in probes]

    def map(self) -> Sequence[Part]:
        network, encoded, simulator = self._telling.network, self._telling.encoded, self._telling.simulator
        probe = Clause(UNREAD, ())  # the positions do not depend on the question
        self.readings[probe] = ""
        parts: Sequence[Part] | None = None
        if network and encoded and self._afford(encoded.ask(probe).length + 1):
            parts = network.positions(encoded.ask(probe))
        if simulator and (parts is None or not confirms(simulator.state.plane, parts)):
            parts = exact_parts(simulator.state.plane)
        else:
            self.neural_readings += parts is not None
        if simulator and parts and (lines := misdrawn_lines(simulator.state.plane, parts)):
            self.notes.append(f"the map cannot show {_lines(lines)}")
        return parts or []

    def _afford(self, work: int) -> bool:
        if self.work + work <= self._budget:
            self.work += work
            return True
        outcome = "the exact engine stood in" if self._telling.simulator else "parts are missing"
        if (note := f"this picture is past the network's budget, so {outcome}") not in self.notes:
            self.notes.append(note)
        return False


def _lines(numbers: list[int]) -> str:
    numbers = list(dict.fromkeys(numbers))
    more = f" and {len(numbers) - _LINES_NAMED:,} more" if numbers[_LINES_NAMED:] else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_LINES_NAMED]))}{more}"
