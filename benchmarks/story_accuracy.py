"""How the story reasoner does away from its training data.

python benchmarks/story_accuracy.py long             stories ten times as long, with five times the cast
python benchmarks/story_accuracy.py unseen           phrasings that the generator lacks
python benchmarks/story_accuracy.py nonsense IN OUT  copies a bAbI folder with its verbs replaced, to train on
"""

import random
import re
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import mmcli
from mmcli.checkpoint import load_checkpoint
from mmcli.stories.generator.strand import Size
from mmcli.stories.generator.weaving import LARGEST_TRAINED, SKILLS, generate
from mmcli.stories.grammar import lexicon
from mmcli.stories.reasoner import Reasoner
from mmcli.stories.scoring import same_answer


def long(model: str = "story-reasoner", seed: str = "long test", rounds: str = "3") -> None:
    size = Size(10 * LARGEST_TRAINED.length, 5 * LARGEST_TRAINED.cast, 10 * LARGEST_TRAINED.depth)
    reasoner, hits = Reasoner.of(load_checkpoint(model)), defaultdict(list)
    for story, skills, _ in islice(generate(seed, size, 16), int(rounds) * len(SKILLS)):
        answers = reasoner.answer(reasoner.encode(story))
        for skill, answer, line in zip(skills, answers, story.questions, strict=True):
            hits[skill].append(same_answer(answer, line.expected))
    for skill, each in hits.items():
        if not all(each):
            print(f"{skill}: {sum(each)} of {len(each)}")
    right, asked = sum(map(sum, hits.values())), sum(map(len, hits.values()))
    print(f"{size}: {right} of {asked}, {right / asked:.2%}")


def unseen() -> None:
    counts = Counter()
    for line in Path(__file__).with_name("unseen_phrasings.txt").read_text().splitlines():
        if not line.startswith("#"):
            text, expected = line.split(" | ")
            alone, checked = (mmcli.answer(text, engine=engine) for engine in ("neural", "auto"))
            counts["stories"] += 1
            counts["right, network alone"] += same_answer(alone[-1].answer, expected)
            if same_answer(checked[-1].answer, expected):
                counts["right, default engine"] += 1
            elif any(answer.warnings for answer in checked):
                counts["wrong, with a warning"] += 1
            else:
                counts["wrong in silence"] += 1
                print(f"silent: {text} {checked[-1].answer}")
    print(*(f"{name}: {count}" for name, count in counts.items()), sep="\n")


def nonsense(source: str, target: str) -> None:
    """Each form of each main verb gets a word of its own. Forms of be, do and will stay, and so does -ing."""
    rng = random.Random(0)
    verbs = sorted(lexicon.LEMMAS.keys() - lexicon.MOODS)
    words = {verb: "".join(rng.choice("bfgkmptvz") + rng.choice("aiou") for _ in range(3)) + "k" for verb in verbs}
    words |= {verb: words[verb] + "ing" for verb in lexicon.GERUNDS if verb in words}
    Path(target).mkdir(exist_ok=True)
    for path in Path(source).glob("qa*.txt"):
        text = re.sub(r"(?<!the )(?<=\w )[a-z]+", lambda match: words.get(match[0], match[0]), path.read_text())
        Path(target, path.name).write_text(text)


if __name__ == "__main__":
    {"long": long, "unseen": unseen, "nonsense": nonsense}[sys.argv[1]](*sys.argv[2:])
