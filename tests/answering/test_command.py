"""`mmcli babi` as a user runs it."""

import json
import random
import subprocess
import sys

import pytest

SCORED = "1 Ida went to the hall.\n2 Where is Ida?\thall\t1\n"
MISSED = "1 Tom went to the yard.\n2 Where is Tom?\tattic\t1\n"
RICH_STORY = """Ida went to the hall. She took the cup and the pen. Tom is either in the yard or the shed.
On Monday Noor went to the pier. The hall is north of the yard. The shed is east of the yard.
Ida is taller than Tom. Pip is a mouse. Mice are afraid of cats. Pip is white. Ida gave the cup to Noor.
Where is the cup? How do you go from the hall to the shed? Who is the tallest? Where are Ida and Tom?"""


def test_json_has_the_fields_of_the_contract_in_order(babi_json):
    (line,) = babi_json(SCORED)
    assert list(line.items()) == [
        *[("story", 1), ("line", 2), ("question", "Where is Ida?"), ("answer", "hall"), ("expected", "hall")],
        *[("support", [1]), ("engine", "neural"), ("verified", True), ("warnings", [])],
    ]


def test_stories_are_numbered_across_files(mmcli, tmp_path):
    (tmp_path / "a.txt").write_text(SCORED * 2)
    result = mmcli("babi", "--json", "a.txt", "-", stdin=MISSED)
    assert [json.loads(line)["story"] for line in result.stdout.splitlines()] == [1, 2, 3]
    assert "Score: 2 of 3" in result.stderr


@pytest.mark.parametrize(
    ("options", "text", "code"),
    [
        ((), MISSED, 0),
        (("--check",), SCORED, 0),
        (("--check",), SCORED + MISSED, 1),
        (("--check", "--json"), MISSED, 1),
        ((), "", 2),
        (("missing.txt",), "", 2),
        (("--model", "multi-combination"), SCORED, 2),
        (("--engine", "neural"), "Ida went to the hall.\nWhere is Ida?\n" * 1500, 3),
    ],
    ids=lambda value: str(value)[:30],
)
def test_exit_codes(mmcli, options, text, code):
    result = mmcli("babi", *options, stdin=text)
    assert result.exit_code == code
    assert result.stderr.startswith("error: ") == (code > 1)


def test_stories_before_a_fault_are_answered(mmcli, tmp_path):
    record = json.dumps({"story": ["Ida went to the hall."], "question": "Where is Ida?"})
    (tmp_path / "cut.jsonl").write_text(f"{record}\n{record}\n{record[:30]}")
    result = mmcli("babi", "--json", "cut.jsonl")
    assert (result.exit_code, result.stdout.count('"hall"')) == (2, 2)


def test_a_story_is_shown_with_its_support_speaker_and_picture(mmcli):
    output = mmcli("babi", stdin="Tom went to the yard. Ida went to the hall. Where is Ida?").stdout
    assert "3. Where is Ida?\n   -> hall  [network, verified]\n      2. Ida went to the hall.\n" in output
    assert "Mental model" in output and "Score" not in output


def test_a_benchmark_gets_a_line_a_question_its_misses_and_a_score(mmcli):
    output = mmcli("babi", stdin=SCORED * 150 + MISSED + SCORED * 49).stdout
    assert output.count("Mental model") == 1 and len(output.splitlines()) < 230
    assert "Misses\n  151:2 Where is Tom? -> yard (1), MISS: expected attic\n" in output
    assert output.endswith("Score: 199 of 200 (99.5%)\n")


def test_explain_draws_at_every_question(mmcli):
    assert mmcli("babi", "--explain", stdin=SCORED * 7).stdout.count("Mental model") == 7


def test_a_story_without_a_question_shows_all_the_rest(mmcli):
    text = "The inn is north of the mill. The mill is north of the inn. Ida went to the inn. Ida blorped the mill."
    result = mmcli("babi", stdin=text)
    assert result.exit_code == 0 and "Ida" in result.stdout and "Map, north up" in result.stdout
    for warning in ("there is no question", "contradicts line 1", "line 4 was not understood"):
        assert warning in result.stderr
    as_json = mmcli("babi", "--json", stdin=text)
    assert as_json.stdout == "" and "there is no question" in as_json.stderr


def test_book_text_does_not_drown_a_listing_in_warnings(mmcli):
    story = "Ida went to the hall. " + "".join(f"Ida blorped the page {n}. " for n in range(30)) + "Where is Ida?"
    result = mmcli("babi", "--engine", "exact", stdin="\n---\n".join([story] * 40))
    assert "was not understood" in result.stderr and len(result.stderr.splitlines()) < 40
    assert result.stdout.count(" !\n") == 35


def test_output_fits_sixty_columns(mmcli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    row = "".join(f"The guest room {n} is east of the guest room {n + 1}. " for n in range(25))
    assert max(map(len, mmcli("babi", stdin=f"{RICH_STORY}\n---\n{row}").stdout.splitlines())) <= 60


def test_names_stay_text(mmcli):
    text = "1 Ida went to the [red]hall\x1b[2J.\n2 Where is [/Ida]\x1b[31m?\tx:smile:\x07\t1\n"
    result = mmcli("babi", stdin=text * 2)
    assert not {"\x1b", "\x07"} & set(result.output)
    assert result.stdout.count("[/Ida]") >= 2 and ":smile:" in result.stdout


def test_a_pipe_is_answered_story_by_story_without_torch():
    script = "import sys, atexit; from mmcli.cli.main import main\n"
    script += "atexit.register(lambda: print('torch' in sys.modules)); main()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, "babi", "--json", "--explain"], **pipes) as process:
        for place in ("hall", "yard"):
            process.stdin.write(f"Ida went to the {place}.\nWhere is Ida?\n---\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["answer"] == place
        assert process.communicate()[0] == "False\n"


@pytest.mark.parametrize("engine", ["auto", "neural", "exact"])
def test_damaged_stories_give_a_result_or_one_line(mmcli, engine):
    rng = random.Random(engine)
    scraps = [*RICH_STORY.split(), *"?.,\n\t\x1b'é(1", "and", "or", "not", "it", "they", "there", "\n---\n", "Q:"]
    answered = 0
    for _ in range(50):
        words = RICH_STORY.split(" ")
        for _ in range(rng.randint(1, 25)):
            start = rng.randrange(len(words))
            words[start : start + rng.randint(0, 2)] = rng.choices(scraps, k=rng.randint(0, 2))
        text = " ".join(words)
        result = mmcli("babi", "--engine", engine, *rng.choice([(), (), ("--json", "--explain")]), stdin=text)
        assert result.exit_code == 0 or (result.exit_code, result.stderr.count("\n")) == (2, 1), text
        answered += result.exit_code == 0
    assert answered >= 45
