import csv
import json
import re
from collections import Counter

import pytest

from mmcli.logic.exact.engine import prime_implicants
from mmcli.logic.grammar import parse
from mmcli.logic.mmnet.datasets import BIG, MANY, SMALL, generate
from mmcli.logic.mmnet.files import read_dataset
from mmcli.logic.mmnet.labels import as_model, as_vector, pair_label

ROW = {"premises": ["a or b", "not a"], "models": [{"a": False, "b": True}]}


def as_set(models):
    return {frozenset(model.items()) for model in models}


@pytest.mark.parametrize(("name", "counts"), [(MANY, (2792, 349, 349)), (SMALL, (1896, 237, 237))])
def test_shallow_data_sets_hold_each_pair_once_and_split_80_10_10(name, counts):
    rows = generate(name).rows
    assert Counter(row.split for row in rows) == dict(zip(("train", "validation", "test"), counts, strict=True))
    assert len({row[:2] for row in rows}) == sum(counts)


def test_labels_equal_the_authors_rows(shared_data):
    ours = {row[:2]: row.label for row in generate(MANY).rows}
    with (shared_data / "mmnet" / "many_to_many.csv").open() as stream:
        theirs = list(csv.DictReader(stream, delimiter=";"))
    assert len(theirs) == 3486
    for row in theirs:
        label = ours[tuple(map(parse, re.sub(r"(\d)", r"x\1", row["infix"]).split("sep")))]
        spelled = {"".join("nTF"[sign] for sign in as_vector(cube, 5)) for cube in label}
        assert spelled == set(row["conclusion"].split(","))


@pytest.mark.parametrize(("name", "variables", "depth"), [(MANY, 3, 1), (BIG, 5, 2), (MANY, 12, 3), (MANY, 3, 3)])
def test_labels_are_the_exact_engines_prime_implicants(name, variables, depth):
    dataset = generate(name, variables, depth, rows=300)
    assert len({row[:2] for row in dataset.rows}) == 300
    assert max(row.first.depth for row in dataset.rows) == depth
    for first, second, label, _ in dataset.rows:
        assert as_set(as_model(cube, dataset.variables) for cube in label) == as_set(prime_implicants(first, second))
        assert len(label) == 1 or name == MANY


def test_a_label_is_listed_as_the_inference_layer_makes_it():
    label = pair_label(parse("b or a"), parse("d or c"), tuple("abcd"))
    assert ["".join(as_model(cube, "abcd")) for cube in label] == ["ac", "ad", "bc", "bd"]


def test_generate_and_test_stops_when_it_finds_nothing_new():
    assert 100 < len(generate(BIG, variables=1).rows) < 37**2  # one variable has 37 sub-sentences


def test_a_generated_file_reads_back_the_same(mmcli, tmp_path):
    options = "generate", MANY, "--variables", 11, "--depth", 2, "--rows", 200, "--seed", 3
    assert mmcli(*options, "--out", "pairs.jsonl").exit_code == 0
    assert read_dataset(tmp_path / "pairs.jsonl").rows == generate(MANY, 11, 2, 200, 3).rows
    assert mmcli(*options).stdout == (tmp_path / "pairs.jsonl").read_text()


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [(["pairs"], 2, "choose from"), ([MANY, "--depth", 9], 3, "depth is 3"), ([MANY, "--out", "."], 2, "folder")],
)
def test_generate_refuses_in_one_line(mmcli, options, code, message):
    result = mmcli("generate", *options)
    assert (result.exit_code, result.stderr.count("\n")) == (code, 1)
    assert message in result.stderr


def test_a_file_may_have_a_byte_order_mark_blank_lines_and_capitals(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_bytes(f"\ufeff\r\n{json.dumps(ROW | {'Split': 'Test'})}\r\n\r\n".encode())
    [row] = read_dataset(path).rows
    assert (row.second, as_vector(*row.label, 2), row.split) == (parse("not a"), [-1, 1], "test")


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("a or b", 2, "one JSON object"),
        pytest.param("[" * 50_000, 2, "one JSON object", id="nested"),
        (ROW | {"premises": ["a"]}, 2, "two sub-sentences"),
        (ROW | {"premises": ["a or", "b"]}, 2, "column 5"),
        (ROW | {"premises": ["a -> b", "b"]}, 3, "'implies'"),
        (ROW | {"premises": [" or ".join("abcdefghijklm"), "b"]}, 3, "more variables"),
        (ROW | {"models": [{"a": 1}]}, 2, '"models" must be'),
        (ROW | {"models": [{"z": True}]}, 2, "'z'"),
        (ROW | {"models": [{}]}, 2, "tautology"),
        (ROW | {"split": "test"}, 2, "every row or on none"),
        (ROW | {"split": "dev"}, 2, "must be one of"),
        (ROW | {"format": 2}, 2, "format 2"),
    ],
)
def test_a_bad_row_is_named_by_its_line(mmcli, tmp_path, line, code, message):
    (tmp_path / "bad.jsonl").write_text(f"{json.dumps(ROW)}\n{line if isinstance(line, str) else json.dumps(line)}\n")
    result = mmcli("train", "--model", "single", "--data", "bad.jsonl")
    assert result.exit_code == code
    assert "bad.jsonl, line 2: " in result.stderr
    assert message in result.stderr
