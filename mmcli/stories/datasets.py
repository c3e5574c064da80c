"""Training, validation and test stories from bAbI or StepGame as people have them, or from one file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath

from mmcli.errors import InputError
from mmcli.files import name_of, read_lines
from mmcli.stories.formats import stories_by_task
from mmcli.stories.reading.limits import MAX_CHARACTERS
from mmcli.stories.story import Story
from mmcli.stories.task_files import TaskFile, existing, is_one_file, on_disk, stand_ins_for, survey

Tasks = dict[str, list[Story]]


@dataclass(frozen=True)
class Splits:
    """Stories by task. `test` is empty if the data has no test files."""

    train: Tasks
    validation: Tasks
    test: Tasks
    credit: str


def load_splits(path: Path | None, tasks: tuple[int, ...] = ()) -> Splits:
    """Without a validation file, the last tenth is held out."""
    path = existing(path)
    if is_one_file(path):
        stories, credit = _one_file(path, tasks)
        if any(len(group) < 2 for group in stories.values()):  # too few to split task by task
            stories = {"all": [story for group in stories.values() for story in group]}
        parts = {task: _hold_out(stories[task], name_of(path)) for task in stories}
        return Splits(
            {task: part[0] for task, part in parts.items()}, {task: part[1] for task, part in parts.items()}, {}, credit
        )

    files, nearby = survey(path)
    stand_ins = stand_ins_for(files, nearby, tasks)
    training = _of_split(files + stand_ins, ("train",), tasks)
    _require(training, tasks, f"{path} has no training file")
    validating = {} if files[0].stepgame else _of_split(files + stand_ins, ("valid",), tasks)
    train, validation = {}, {}
    for task, file in training.items():
        if task in validating:
            train[task], validation[task] = _stories(file), _stories(validating[task])
        else:
            train[task], validation[task] = _hold_out(_stories(file), str(file.path))
    # StepGame is tested on more hops than it is trained on; a bAbI task that was not trained is not tested.
    testing = _of_split(files, ("test", "valid") if files[0].stepgame else ("test",), tasks)
    test = {task: _stories(file) for task, file in testing.items() if file.stepgame or task in train}

    credit = files[0].credit or f"the stories in {files[0].folder}"
    credit += f", task{'s' * (len(train) > 1)} {', '.join(train)}"
    for file in stand_ins:
        if file.split == "train":
            credit += f"; task {file.number} is trained on {file.folder}, as {files[0].folder} lacks its training file"
    return Splits(train, validation, test, credit)


def load_test(path: Path | None, tasks: tuple[int, ...] = ()) -> Tasks:
    """Each task's test file, or else its validation file; or the one file that `path` is."""
    path = existing(path)
    if is_one_file(path):
        return _one_file(path, tasks)[0]
    testing = _of_split(survey(path)[0], ("test", "valid"), tasks)
    _require(testing, tasks, f"{path} has no test file")
    return {task: _stories(file) for task, file in testing.items()}


def _one_file(path: Path, tasks: tuple[int, ...]) -> tuple[Tasks, str]:
    name = name_of(path)
    file = next(on_disk([Path(os.path.abspath(path))]), None)
    stories = _answered(read_lines(path, MAX_CHARACTERS), name, file.task if file else PurePath(name).stem)
    if tasks:
        labels = {str(number): file.task if file and file.number == number else str(number) for number in tasks}
        if missing := [number for number, label in labels.items() if label not in stories]:
            raise InputError(f"{name} is not marked as holding task {', '.join(missing)}; leave out --task")
        stories = {label: stories[label] for label in labels.values()}
    source = file and file.credit
    return stories, f"{source}, {path.name}" if source else f"the stories in {PurePath(name).name}"


def _stories(file: TaskFile) -> list[Story]:
    return [story for stories in _answered(file.lines(), str(file.path), "").values() for story in stories]


def _answered(lines: Iterable[str], name: str, default_task: str) -> Tasks:
    """The stories that have a question, by task. Every question needs its answer."""
    found: Tasks = {}
    for position, (task, story) in enumerate(stories_by_task(lines, name), 1):
        questions = story.questions
        for question in questions:
            if question.expected is None:
                raise InputError(
                    f"{name}, story {position}, line {question.number}: the question has no answer; "
                    "training and scoring need one after each question"
                )
        if questions:
            found.setdefault(task or default_task, []).append(story)
    if not found:
        raise InputError(f"{name} holds no questions")
    return found


def _hold_out(stories: list[Story], name: str) -> tuple[list[Story], list[Story]]:
    if len(stories) < 2:
        raise InputError(f"{name} has only one story; training needs more, to hold some out for validation")
    held = max(1, len(stories) // 10)
    return stories[:-held], stories[-held:]


def _of_split(files: list[TaskFile], splits: tuple[str, ...], tasks: tuple[int, ...]) -> dict[str, TaskFile]:
    """For each task in order, its file of the first of `splits` that it has."""
    found: dict[str, TaskFile] = {}
    wanted = [file for file in files if file.split in splits and (not tasks or file.number in tasks)]
    for file in sorted(wanted, key=lambda file: (file.stepgame or "", file.number, splits.index(file.split))):
        found.setdefault(file.task, file)
    return found


def _require(found: dict[str, TaskFile], tasks: tuple[int, ...], complaint: str) -> None:
    if missing := sorted(set(tasks) - {file.number for file in found.values()}):
        raise InputError(f"{complaint} for task {', '.join(map(str, missing))}")
    if not found:
        raise InputError(complaint)
