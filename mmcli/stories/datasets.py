"""Training, validation and test stories from bAbI or StepGame as people have them, or from one file."""

import gzip
import io
import os
import re
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath

from mmcli.errors import InputError, LimitError
from mmcli.files import STANDARD_INPUT, lines_of, name_of, read_lines
from mmcli.stories.formats import stories_by_task
from mmcli.stories.reading.limits import MAX_CHARACTERS
from mmcli.stories.story import Story

Tasks = dict[str, list[Story]]

MAX_ARCHIVE_BYTES = 512 * 2**20  # unpacked
MAX_ARCHIVE_FILES = 10_000

_BABI = "bAbI v1.2 (Weston et al. 2015, CC BY 3.0)"
_STEPGAME = "StepGame (Shi et al. 2022, MIT)"
_CORRECTED = "StepGame (Shi et al. 2022, MIT), as corrected by Li et al. 2024"
_WHAT_TO_GET = (
    "get bAbI's tasks_1-20_v1-2.tar.gz (linked from github.com/facebookarchive/bAbI-tasks), keep it anywhere, "
    "and give it as --data PATH; its unpacked folder or a file of stories with answers will do too"
)
_ARCHIVES = (".tar.gz", ".tgz", ".tar")
_FILE_NAME = re.compile(r"qa(\d{1,4})_([\w-]+_)?(train|valid|test)\.(?:txt|jsonl?)", re.IGNORECASE)
_BABI_FOLDER = re.compile(r"(en|hn|shuffled)(-valid)?(-10k)?")
_STEPGAME_FOLDER = re.compile(r"(?:correct_)?(clean|noise)")


@dataclass(frozen=True)
class Splits:
    """Stories by task. `test` is empty if the data has no test files."""

    train: Tasks
    validation: Tasks
    test: Tasks
    credit: str


@dataclass(frozen=True)
class _File:
    path: PurePath
    number: int
    split: str
    titled: bool  # named as bAbI names its files: qa1_single-supporting-fact_test.txt
    lines: Callable[[], Iterable[str]]

    @property
    def folder(self) -> str:
        return self.path.parent.name

    @property
    def stepgame(self) -> str | None:
        """Which half of StepGame this is in, "clean" or "noise", if any."""
        half = _STEPGAME_FOLDER.fullmatch(self.folder)
        return half[1] if half else None

    @property
    def task(self) -> str:
        return f"{self.stepgame}-{self.number}" if self.stepgame else str(self.number)

    def stories(self) -> list[Story]:
        return [story for stories in _answered(self.lines(), str(self.path), "").values() for story in stories]


def load_splits(path: Path | None, tasks: tuple[int, ...] = (), variant: str | None = None) -> Splits:
    """`variant` names a sub-folder, such as "en-10k". Without a validation file, the last tenth is held out."""
    path = _given(path)
    if _is_one_file(path):
        stories, credit = _one_file(path, tasks)
        if any(len(group) < 2 for group in stories.values()):  # too few to split task by task
            stories = {"all": [story for group in stories.values() for story in group]}
        parts = {task: _hold_out(stories[task], name_of(path)) for task in stories}
        return Splits(
            {task: part[0] for task, part in parts.items()}, {task: part[1] for task, part in parts.items()}, {}, credit
        )

    files, nearby = _survey(path, variant)
    stand_ins = _stand_ins(files, nearby, tasks)
    training = _of_split(files + stand_ins, ("train",), tasks)
    _require(training, tasks, f"{path} has no training file")
    validating = {} if files[0].stepgame else _of_split(files + stand_ins, ("valid",), tasks)
    train, validation = {}, {}
    for task, file in training.items():
        if task in validating:
            train[task], validation[task] = file.stories(), validating[task].stories()
        else:
            train[task], validation[task] = _hold_out(file.stories(), str(file.path))
    # StepGame is tested on more hops than it is trained on; a bAbI task that was not trained is not tested.
    testing = _of_split(files, ("test", "valid") if files[0].stepgame else ("test",), tasks)
    test = {task: file.stories() for task, file in testing.items() if file.stepgame or task in train}

    credit = _credit(files[0]) or f"the stories in {files[0].folder}"
    credit += f", task{'s' * (len(train) > 1)} {', '.join(train)}"
    for file in stand_ins:
        if file.split == "train":
            credit += f"; task {file.number} is trained on {file.folder}, as {files[0].folder} lacks its training file"
    return Splits(train, validation, test, credit)


def load_test(path: Path | None, tasks: tuple[int, ...] = ()) -> Tasks:
    """Each task's test file, or else its validation file; or the one file that `path` is."""
    path = _given(path)
    if _is_one_file(path):
        return _one_file(path, tasks)[0]
    testing = _of_split(_survey(path, None)[0], ("test", "valid"), tasks)
    _require(testing, tasks, f"{path} has no test file")
    return {task: file.stories() for task, file in testing.items()}


def _given(path: Path | None) -> Path:
    if path is None:
        raise InputError(f"this needs stories with answers: {_WHAT_TO_GET}")
    if path != STANDARD_INPUT and not os.path.exists(_archive_of(path) or path):
        raise InputError(f"{path} does not exist: {_WHAT_TO_GET}")
    return path


def _archive_of(path: Path) -> Path | None:
    """The archive that `path` is, or points into."""
    for candidate in (path, *path.parents):
        if candidate.name.lower().endswith(_ARCHIVES) and os.path.isfile(candidate):
            return candidate
    return None


def _is_one_file(path: Path) -> bool:
    return path == STANDARD_INPUT or not (os.path.isdir(path) or _archive_of(path))


def _one_file(path: Path, tasks: tuple[int, ...]) -> tuple[Tasks, str]:
    name = name_of(path)
    file = next(_on_disk([Path(os.path.abspath(path))]), None)
    stories = _answered(read_lines(path, MAX_CHARACTERS), name, file.task if file else PurePath(name).stem)
    if tasks:
        labels = {str(number): file.task if file and file.number == number else str(number) for number in tasks}
        if missing := [number for number, label in labels.items() if label not in stories]:
            raise InputError(f"{name} is not marked as holding task {', '.join(missing)}; leave out --task")
        stories = {label: stories[label] for label in labels.values()}
    source = file and _credit(file)
    return stories, f"{source}, {path.name}" if source else f"the stories in {PurePath(name).name}"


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


def _survey(path: Path, variant: str | None) -> tuple[list[_File], list[_File]]:
    """The task files that `path` and `variant` pick, and all those within reach."""
    if archive := _archive_of(path):
        nearby = list(_in_archive(archive))
        inside = path.relative_to(archive).parts
        files = [file for file in nearby if not inside or inside[-1] in file.path.relative_to(archive).parts]
    else:
        folder = Path(os.path.abspath(path))
        files = list(_on_disk(folder.glob("*"))) or list(_on_disk([*folder.glob("*/*"), *folder.glob("*/*/*")]))
        nearby = [*files, *_on_disk(folder.parent.glob("en/*")), *_on_disk(folder.parent.glob("en-valid/*"))]
    if not files:
        held = f" (its folders are {_folders(nearby)})" if archive and nearby else ""
        raise InputError(f"{path} holds no files named like qa1_train.txt{held}; name one file, or {_WHAT_TO_GET}")

    if variant is None and (len({file.path.parent for file in files}) == 1 or all(file.stepgame for file in files)):
        chosen = files
    else:
        chosen = [file for file in files if (variant or "en") in (file.folder, file.stepgame)]
    if not chosen:
        raise InputError(f"{path} has no folder {variant or 'en'}; it has {_folders(files)}")
    if len({(file.task, file.split) for file in chosen}) < len(chosen):
        raise InputError(f"{path} holds more than one file for the same task and split; name one folder or file")
    return chosen, nearby


def _folders(files: list[_File]) -> str:
    return ", ".join(sorted({file.folder for file in files}))


def _task_file(path: PurePath, lines: Callable[[], Iterable[str]]) -> Iterator[_File]:
    if parts := _FILE_NAME.fullmatch(path.name):
        yield _File(path, int(parts[1]), parts[3].lower(), "-" in (parts[2] or ""), lines)


def _on_disk(paths: Iterable[Path]) -> Iterator[_File]:
    for path in paths:
        yield from _task_file(path, partial(read_lines, path, MAX_CHARACTERS))


def _in_archive(path: Path) -> Iterator[_File]:
    """The archive is unpacked in memory alone, and to its end, where gzip keeps its checksum."""

    def lines(member: tarfile.TarInfo) -> Iterator[str]:
        stream = io.BytesIO(content[member.offset_data : member.offset_data + member.size])
        return lines_of(stream, f"{path}/{member.name}", MAX_CHARACTERS)

    try:
        with (open if path.suffix.lower() == ".tar" else gzip.open)(path, "rb") as packed:
            content = packed.read(MAX_ARCHIVE_BYTES + 1)
        if len(content) > MAX_ARCHIVE_BYTES:
            raise LimitError(f"{path} unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 20} MiB")
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            for count, member in enumerate(archive, 1):
                if count > MAX_ARCHIVE_FILES:
                    raise LimitError(f"{path} holds more than the limit of {MAX_ARCHIVE_FILES:,} files")
                if member.isfile() and not member.issparse():
                    yield from _task_file(path / member.name.lstrip("/"), partial(lines, member))
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        raise InputError(f"{path} is not a tar archive, or is cut short or damaged") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _stand_ins(files: list[_File], nearby: list[_File], tasks: tuple[int, ...]) -> list[_File]:
    """1k files for the tasks whose 10k training file is missing, as task 3's is from some copies."""
    folder = files[0].path.parent
    if not folder.name.endswith("-10k"):
        return []
    lacking = {file.number for file in files} - {file.number for file in files if file.split == "train"}
    present = {(file.number, file.split) for file in files}
    smaller = folder.with_name(folder.name.removesuffix("-10k"))
    return [
        file
        for file in dict.fromkeys(nearby)
        if file.path.parent == smaller
        and file.number in (lacking.intersection(tasks) if tasks else lacking)
        and (file.number, file.split) not in present
    ]


def _of_split(files: list[_File], splits: tuple[str, ...], tasks: tuple[int, ...]) -> dict[str, _File]:
    """For each task in order, its file of the first of `splits` that it has."""
    found: dict[str, _File] = {}
    wanted = [file for file in files if file.split in splits and (not tasks or file.number in tasks)]
    for file in sorted(wanted, key=lambda file: (file.stepgame or "", file.number, splits.index(file.split))):
        found.setdefault(file.task, file)
    return found


def _require(found: dict[str, _File], tasks: tuple[int, ...], complaint: str) -> None:
    if missing := sorted(set(tasks) - {file.number for file in found.values()}):
        raise InputError(f"{complaint} for task {', '.join(map(str, missing))}")
    if not found:
        raise InputError(complaint)


def _credit(file: _File) -> str | None:
    if file.stepgame:
        return _CORRECTED if file.folder.startswith("correct") else _STEPGAME
    if _BABI_FOLDER.fullmatch(file.folder):
        return f"{_BABI}, {file.folder}"
    return _BABI if file.titled else None
