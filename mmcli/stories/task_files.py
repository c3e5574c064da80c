"""Finds the task files of bAbI or StepGame, in an archive or in folders."""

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
from mmcli.files import STANDARD_INPUT, lines_of, read_lines
from mmcli.stories.reading.limits import MAX_CHARACTERS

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
class TaskFile:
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

    @property
    def credit(self) -> str | None:
        if self.stepgame:
            return _CORRECTED if self.folder.startswith("correct") else _STEPGAME
        if _BABI_FOLDER.fullmatch(self.folder):
            return f"{_BABI}, {self.folder}"
        return _BABI if self.titled else None


def existing(path: Path | None) -> Path:
    if path is None:
        raise InputError(f"this needs stories with answers: {_WHAT_TO_GET}")
    if path != STANDARD_INPUT and not os.path.exists(_archive_of(path) or path):
        if os.path.isfile(path.parent):
            raise InputError(f"{path.parent} is one file, but this needs bAbI's archive or its unpacked folders")
        raise InputError(f"{path} does not exist: {_WHAT_TO_GET}")
    return path


def _archive_of(path: Path) -> Path | None:
    """The archive that `path` is, or points into."""
    for candidate in (path, *path.parents):
        if candidate.name.lower().endswith(_ARCHIVES) and os.path.isfile(candidate):
            return candidate
    return None


def is_one_file(path: Path) -> bool:
    return path == STANDARD_INPUT or not (os.path.isdir(path) or _archive_of(path))


def survey(path: Path) -> tuple[list[TaskFile], list[TaskFile]]:
    """The task files that `path` picks (of several folders, "en"), and all those within reach."""
    if archive := _archive_of(path):
        nearby = list(_in_archive(archive))
        inside = path.relative_to(archive).parts
        files = [file for file in nearby if not inside or inside[-1] in file.path.relative_to(archive).parts]
    else:
        folder = Path(os.path.abspath(path))
        files = list(on_disk(folder.glob("*"))) or list(on_disk([*folder.glob("*/*"), *folder.glob("*/*/*")]))
        nearby = [*files, *on_disk(folder.parent.glob("en/*")), *on_disk(folder.parent.glob("en-valid/*"))]
    if not files:
        held = f" (its folders are {_folders(nearby)})" if archive and nearby else ""
        raise InputError(f"{path} holds no files named like qa1_train.txt{held}; name one file, or {_WHAT_TO_GET}")

    if len({file.path.parent for file in files}) == 1 or all(file.stepgame for file in files):
        chosen = files
    else:
        chosen = [file for file in files if file.folder == "en"]
    if not chosen:
        raise InputError(f"{path} has no folder en; it has {_folders(files)}")
    if len({(file.task, file.split) for file in chosen}) < len(chosen):
        raise InputError(f"{path} holds more than one file for the same task and split; name one folder or file")
    return chosen, nearby


def _folders(files: list[TaskFile]) -> str:
    return ", ".join(sorted({file.folder for file in files}))


def _task_file(path: PurePath, lines: Callable[[], Iterable[str]]) -> Iterator[TaskFile]:
    if parts := _FILE_NAME.fullmatch(path.name):
        yield TaskFile(path, int(parts[1]), parts[3].lower(), "-" in (parts[2] or ""), lines)


def on_disk(paths: Iterable[Path]) -> Iterator[TaskFile]:
    for path in paths:
        yield from _task_file(path, partial(read_lines, path, MAX_CHARACTERS))


def _in_archive(path: Path) -> Iterator[TaskFile]:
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


def stand_ins_for(files: list[TaskFile], nearby: list[TaskFile], tasks: tuple[int, ...]) -> list[TaskFile]:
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


def babi_folder(data: Path | None, name: str) -> Path | None:
    """The sub-folder `name`, such as "en-10k", given bAbI's archive, its root, or any sub-folder or file in it."""
    if data is None or not (os.path.exists(data) or os.path.exists(data.parent)):
        return data
    whole = Path(os.path.abspath(data))
    folder = whole.parent if _FILE_NAME.fullmatch(whole.name) else whole
    if given := _BABI_FOLDER.fullmatch(folder.name):
        if given[2] and name.startswith("en"):
            name = name.replace("en", "en-valid")
        return folder.with_name(name)
    if not os.path.exists(data):
        return data
    return next((found for pattern in (name, f"*/{name}") for found in data.glob(pattern)), data / name)
