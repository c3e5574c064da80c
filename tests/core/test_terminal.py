import pytest

from mmcli.display.terminal import console, plain, show_error, warn
from mmcli.errors import InputError


def test_markup_and_escape_codes_print_as_text(capsys):
    console().print(plain("[red]a[/b] :smile: \x1b[2J\x9b\u202e"))
    assert capsys.readouterr().out == "[red]a[/b] :smile: \ufffd[2J\ufffd\ufffd\n"


def test_a_warning_is_one_line_on_standard_error(capsys):
    warn("two\nlines")
    assert capsys.readouterr() == ("", "warning: two lines\n")


@pytest.mark.parametrize(("before", "after"), [(0, 0), (3, 3), (500, 0), (0, 500), (500, 500)])
def test_the_caret_stands_under_the_fault(capsys, before, after):
    show_error(InputError("bad", "a" * before + "$" + "b" * after, before + 1))
    _, excerpt, caret = capsys.readouterr().err.splitlines()
    assert excerpt.index("$") == caret.index("^") and len(excerpt) <= 60


@pytest.mark.parametrize(("source", "column", "cells"), [("雨 $", 3, 3), ("a and", 6, 5)])
def test_the_caret_counts_wide_letters_and_may_follow_the_end(capsys, source, column, cells):
    show_error(InputError("bad", source, column))
    assert capsys.readouterr().err.splitlines()[2] == "  " + " " * cells + "^"


def test_a_huge_message_keeps_its_two_ends(capsys):
    show_error(InputError(f"line 3: {'x' * 100_000} is not a name"))
    error = capsys.readouterr().err
    assert error.startswith("error: line 3") and error.endswith("is not a name\n") and len(error) < 1100
