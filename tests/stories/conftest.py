import pytest

from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.world.simulator import Simulator


@pytest.fixture(scope="session")
def simulate():
    """The simulator's verdict on each question of a story."""

    def run(story):
        parser = StoryParser()
        simulator, verdicts = Simulator(parser.names), []
        for line in story.lines:
            if line.is_question:
                verdicts.append(simulator.ask(parser.parse(line)))
            else:
                simulator.tell(line, parser.parse(line))
        return verdicts

    return run
