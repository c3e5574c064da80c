"""Writes commands.md from the real --help: `python docs/write_commands.py`."""

from pathlib import Path

from typer.testing import CliRunner

from mmcli.cli.main import COMMANDS, app

PAGE = Path(__file__).with_name("commands.md")
HEAD = """# Commands

Results go to standard output; progress, warnings and errors to standard error.

| Exit code | Meaning |
| --- | --- |
| 0 | Answered |
| 1 | `--check` failed, some runs of a sweep failed, or the pipe for the output was closed |
| 2 | Bad input or usage, or something could not be written |
| 3 | A stated limit was passed, or memory ran out |
| 130 | Stopped by Ctrl-C |

`mmcli --install-completion` makes Tab complete commands, options and the names of models in your shell.

The rest of this page is the output of `--help`, written by `python docs/write_commands.py`.
"""


def page() -> str:
    sections = [HEAD]
    for words in ([], *([name] for name in COMMANDS)):
        text = CliRunner().invoke(app, [*words, "--help"], terminal_width=100).stdout
        sections.append(f"## {' '.join(['mmcli', *words])}\n\n```text\n{text}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
