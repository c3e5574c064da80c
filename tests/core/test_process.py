"""What only a whole process shows: its output failing, and completion in a shell."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mmcli.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")

MMCLI = Path(sys.executable).with_name("mmcli")
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
COMMANDS = [("query", "a or b"), ("query", "a or b", "--json"), ("generate", "stories", "--count", "200"), ("--help",)]


def run(arguments, stdout):
    done = subprocess.run([MMCLI, *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True, env=BUFFERED)
    return done.returncode, done.stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "w") as full:
        assert run(arguments, full) == (2, "error: the output was not written: No space left on device\n")


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        assert run(arguments, pipe) == (1, "")


def test_closed_output_is_one_line():
    done = subprocess.run(["sh", "-c", '"$0" query a >&-', MMCLI], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: standard output is closed\n")


def test_running_out_of_memory_is_one_line():
    program = f"import {main.__name__} as m; m.app = lambda: bytearray(2**60); m.main()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (3, "error: ran out of memory\n")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tr", ["train"]),
        ("train --model mem", ["memn2n"]),
        ("babi --model neural", ["neural-reasoner-17", "neural-reasoner-19"]),
        ("reproduce mm", ["mmnet"]),
    ],
)
def test_tab_completes_commands_and_names(typed, offered):
    asking = {"_MMCLI_COMPLETE": "complete_bash", "COMP_WORDS": f"mmcli {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert subprocess.check_output([MMCLI], env=BUFFERED | asking, text=True).split() == offered
