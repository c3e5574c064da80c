"""How much work one story may take. The network reads it anew for each question, so its work is in clauses read."""

from mmcli.errors import LimitError
from mmcli.stories.story import Story

CLAUSES = 1_000_000  # in a story
PAIRS = 200_000_000  # statements times questions: the simulator may look through all the past for one answer
EXPLAINED_PAIRS = 2_000_000  # the same, with a picture at every question
LOOP_WORK = 500_000  # facts that close a loop in a map or an ordering, times the entities that each is checked against
CARRIED_MOVES = 2_000_000  # moves times the things carried on them
NETWORK_CLAUSES = 100_000  # before one question, which the network holds in memory at once
NETWORK_WORK = 250_000  # for a story's answers, and as much again for its pictures
PICTURE_WORK = 25_000  # for one picture
PATTERN_SECONDS = 1  # of CPU time, for an --entities pattern on one sentence

PAST_THE_NETWORK = (
    f"the story is past the network's limit of {NETWORK_CLAUSES:,} clauses, "
    f"or {NETWORK_WORK:,} summed over its questions"
)


def check_questions(story: Story, explain: bool) -> None:
    questions = len(story.questions)
    statements, most = len(story.lines) - questions, EXPLAINED_PAIRS if explain else PAIRS
    if statements * questions > most:
        raise LimitError(
            f"{statements:,} statements times {questions:,} questions is past the limit of {most:,}"
            + " with --explain" * explain
        )
