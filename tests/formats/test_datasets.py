import json
import pickle
import random
import tarfile

import pytest

from mmcli.errors import InputError, LimitError, MmcliError
from mmcli.stories import task_files
from mmcli.stories.datasets import load_splits, load_test

SIZES = {
    "babi/en/qa1_one-fact_train.txt": 20,
    "babi/en/qa1_one-fact_test.txt": 3,
    "babi/en/qa3_three-facts_train.txt": 30,
    "babi/en/qa3_three-facts_test.txt": 4,
    "babi/en-10k/qa1_one-fact_train.txt": 50,
    "babi/en-10k/qa1_one-fact_test.txt": 5,
    "babi/en-10k/qa3_three-facts_test.txt": 6,
    "babi/en-valid/qa1_train.txt": 9,
    "babi/en-valid/qa1_valid.txt": 7,
    "babi/en-valid/qa1_test.txt": 8,
    "steps/correct_clean/qa1_train.txt": 10,
    "steps/correct_clean/qa1_valid.txt": 2,
    "steps/correct_clean/qa10_valid.txt": 3,
    "steps/correct_noise/qa1_valid.txt": 4,
}


@pytest.fixture
def data(tmp_path):
    for name, size in SIZES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("".join(f"1 Ida went to p{n}.\n2 Where is Ida?\tp{n}\t1\n" for n in range(size)))
    for name in ("babi", "steps"):
        with tarfile.open(tmp_path / f"{name}.tar.gz", "w:gz") as archive:
            archive.add(tmp_path / name, name)
    return tmp_path


def sizes(*splits):
    return [{task: len(stories) for task, stories in split.items()} for split in splits]


@pytest.mark.parametrize("path", ["babi", "babi/en", "babi.tar.gz", "babi.tar.gz/en", "babi.tar.gz/babi/en"])
def test_babi_holds_out_its_last_tenth(data, path):
    splits = pickle.loads(pickle.dumps(load_splits(data / path)))
    assert sizes(splits.train, splits.validation, splits.test) == [
        {"1": 18, "3": 27},
        {"1": 2, "3": 3},
        {"1": 3, "3": 4},
    ]
    assert [story.questions[0].expected for story in splits.validation["1"]] == ["p18", "p19"]
    assert splits.credit == "bAbI v1.2 (Weston et al. 2015, CC BY 3.0), en, tasks 1, 3"


def test_a_validation_file_is_used(data):
    splits = load_splits(data / "babi/en-valid")
    assert sizes(splits.train, splits.validation, splits.test) == [{"1": 9}, {"1": 7}, {"1": 8}]


def test_one_file_outside_babi_has_no_sub_folders(data):
    (data / "mine.txt").write_text("Ida went to the hall. Where is Ida?")
    with pytest.raises(InputError, match=r"mine\.txt is one file"):
        load_splits(task_files.babi_folder(data / "mine.txt", "en"))


@pytest.mark.parametrize(
    "path", ["babi", "babi/en", "babi/en/qa1_one-fact_train.txt", "babi.tar.gz", "babi.tar.gz/en-10k"]
)
def test_a_missing_10k_file_is_replaced_and_the_credit_says_so(data, path):
    folder = task_files.babi_folder(data / path, "en-10k")
    splits = load_splits(folder)
    assert sizes(splits.train, splits.test) == [{"1": 45, "3": 27}, {"1": 5, "3": 6}]
    assert "task 3 is trained on en," in splits.credit
    assert "trained on" not in load_splits(folder, (1,)).credit


@pytest.mark.parametrize("path", ["steps", "steps.tar.gz"])
def test_stepgame_is_never_validated_on_its_valid_files(data, path):
    splits = load_splits(data / path)
    test = {"clean-1": 2, "clean-10": 3, "noise-1": 4}
    assert sizes(splits.train, splits.validation, splits.test) == [{"clean-1": 9}, {"clean-1": 1}, test]
    assert sizes(load_test(data / path), load_test(data / path, (10,))) == [test, {"clean-10": 3}]
    assert splits.credit.startswith("StepGame")


def test_scoring_reads_only_the_test_files_asked_for(data):
    for name in ("qa1_one-fact_train.txt", "qa3_three-facts_test.txt"):
        (data / "babi/en" / name).write_bytes(b"\xff")
    assert sizes(load_test(data / "babi", (1,))) == [{"1": 3}]


def test_one_file_is_split_by_the_tasks_that_its_records_name(tmp_path):
    path = tmp_path / "mine.jsonl"
    record = {"passage": "Ida left.", "question": "Who left?", "answer": "Ida"}
    path.write_text("".join(json.dumps(record | {"task": 1 + n // 10}) + "\n" for n in range(20)))
    splits = load_splits(path)
    assert sizes(splits.train, splits.validation, splits.test) == [{"1": 9, "2": 9}, {"1": 1, "2": 1}, {}]
    assert splits.credit == "the stories in mine.jsonl"
    assert sizes(load_test(path, (2,))) == [{"2": 10}]


@pytest.mark.parametrize(
    ("path", "tasks", "message"),
    [
        (None, (), "get bAbI's tasks_1-20_v1-2.tar.gz"),
        ("nowhere", (), "does not exist: get bAbI's"),
        ("babi", (2,), "no training file for task 2"),
        ("babi.tar.gz/fr", (), "its folders are en, en-10k, en-valid"),
        ("babi/en/qa1_one-fact_train.txt", (3,), "not marked as holding task 3"),
        ("steps/correct_noise", (), "no training file"),
    ],
)
def test_missing_data_is_explained(data, path, tasks, message):
    with pytest.raises(InputError, match=message):
        load_splits(path and data / path, tasks)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ida left.", "holds no questions"),
        ("Ida left.\nWho left?", "story 1, line 2: the question has no answer"),
        ("Ida left.\nWho left?\tIda", "only one story"),
    ],
)
def test_a_file_that_cannot_teach_is_refused(tmp_path, text, message):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        load_splits(tmp_path / "mine.txt")


def test_a_damaged_archive_is_refused_or_reads_the_same(data):
    generator, path = random.Random(0), data / "babi.tar.gz"
    whole, expected, refused = path.read_bytes(), load_test(path), 0
    for _ in range(100):
        at = generator.randrange(len(whole))
        path.write_bytes(whole[:at] + generator.choice([b"", bytes([whole[at] ^ 4]) + whole[at + 1 :]]))
        try:
            assert load_test(path) == expected
        except MmcliError:
            refused += 1
    assert refused > 80


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_ARCHIVE_FILES"])
def test_an_archive_has_limits(data, monkeypatch, limit):
    monkeypatch.setattr(task_files, limit, 5)
    with pytest.raises(LimitError):
        load_test(data / "babi.tar.gz")


def test_the_official_archive_loads(shared_data):
    splits = load_splits(shared_data / "babi/tasks_1-20_v1-2.tar.gz/hn-10k", (19,))
    assert sizes(splits.train, splits.validation, splits.test) == [{"19": 9000}, {"19": 1000}, {"19": 1000}]
