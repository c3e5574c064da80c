"""Draws the answer to a query."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mmcli.display.prose import counted, say
from mmcli.display.terminal import plain
from mmcli.logic.formula import Model, spell
from mmcli.logic.result import Branch, Result, Row

_PREMISES_SHOWN = 40
_RICH_CELLS = 3_000  # Rich takes seconds over more
_DEEPEST_INDENT = 12
_MARKS = {True: ("T", "green"), False: ("F", "red"), None: ("-", "dim")}
_VERDICTS = {
    "necessary": "It holds in every world of the premises.",
    "possible": "It holds in some worlds of the premises, but not in all.",
    "impossible": "It holds in no world of the premises.",
    "inconsistent": "The premises have no world to judge it in.",
}

Cells = Sequence[bool | None]


def show_result(console: Console, result: Result) -> None:
    _show_reading(console, result)
    _show_explanation(console, result)
    if result.table is not None:
        _show_truth_table(console, result.table)
    _show_models(console, result)
    if result.world_list:
        is_all = len(result.world_list) == result.worlds
        _heading(console, "Worlds" if is_all else f"{counted(len(result.world_list), 'world')} (--limit shows more)")
        _show_assignments(console, result.variables, result.world_list, result.always)
    _show_conclusion(console, result)
    console.print()
    say(console, _speaker(result), "dim")


def _heading(console: Console, text: str) -> None:
    console.print()
    say(console, text, "bold")


def _literals(model: Model) -> str:
    return ", ".join(spell(name) if value else f"not {spell(name)}" for name, value in model.items())


def _show_numbered(console: Console, lines: Sequence[str], part: slice = slice(None)) -> None:
    for index in range(len(lines))[part]:
        say(console, lines[index], lead=f"  {index + 1:>{len(str(len(lines)))}}. ")


def _show_reading(console: Console, result: Result) -> None:
    say(console, "Read as", "bold")
    if len(result.reading) == 1:
        say(console, result.reading[0], lead="  ")
    elif len(result.reading) <= _PREMISES_SHOWN or result.table:
        _show_numbered(console, result.reading)
    else:
        _show_numbered(console, result.reading, slice(5))
        say(console, "... (--json has them all)", lead="  ")
        _show_numbered(console, result.reading, slice(-5, None))  # assumptions come last


def _show_models(console: Console, result: Result) -> None:
    if result.consistent is None:
        _heading(console, "No model was found in time, and none was ruled out")
    elif result.conflict is not None:
        _heading(console, "No models: " + ("a contradiction" if len(result.reading) == 1 else "the premises conflict"))
        if len(result.reading) > 1:
            say(console, "This cannot hold:" if len(result.conflict) == 1 else "These cannot all hold:")
            for premise in result.conflict:
                say(console, premise, lead="  ", hanging="    ")
    elif result.models == [{}]:
        _heading(console, f"A tautology: true in every world{f' ({result.worlds:,})' if result.worlds else ''}")
    else:
        models = counted(len(result.models), "mental model")
        worlds = "too many worlds to count" if result.worlds is None else counted(result.worlds, "world")
        _heading(console, f"{models}, {worlds}" if result.complete else f"The first {models}; {worlds} in all")
        _show_assignments(console, result.variables, result.models, result.always)
        if not result.complete:
            say(console, "There may be more models; --limit sets how many are listed.")
        if result.conclusion_reading is None or result.always:
            console.print()
            say(console, f"In every model: {_literals(result.always) or 'no variable is fixed'}", hanging="  ")


def _show_assignments(console: Console, names: list[str], models: list[Model], always: Model) -> None:
    if not models or not names:
        return
    rows = [[model.get(name) for name in names] for model in models]
    if _fits(console, names, len(rows)):
        console.print(_grid(names, rows, console.width))
        if any(None in row for row in rows):
            say(console, "T true, F false, - either", "dim")
        return
    if always and len(models) > 1:
        say(console, "Each also has all that holds in every model.", "dim")
        models = [{name: value for name, value in model.items() if name not in always} for model in models]
    _show_numbered(console, list(map(_literals, models)))


def _fits(console: Console, headers: Sequence[str], rows: int) -> bool:
    narrowest = sum(_narrowest(header) + 3 for header in headers) + 1
    return narrowest <= console.width and rows * len(headers) <= _RICH_CELLS


def _narrowest(header: str) -> int:
    return max(map(cell_len, plain(header).split()), default=1)


def _grid(headers: Sequence[str], rows: Iterable[Cells], room: int) -> Table:
    """Headers break between words, the widest first, until the table fits."""
    widths = [cell_len(plain(header)) for header in headers]
    least = list(map(_narrowest, headers))
    for _ in range(sum(widths) + 3 * len(widths) + 1 - room):
        widths[max((width, index) for index, width in enumerate(widths) if width > least[index])[1]] -= 1
    table = Table(box=box.SQUARE)
    for header, width in zip(headers, widths, strict=True):
        table.add_column(Text(plain(header)), justify="center", width=width)
    for row in rows:
        table.add_row(*(Text(*_MARKS[value]) for value in row))
    return table


def _show_truth_table(console: Console, table: list[Row]) -> None:
    first = table[0]
    names = list(first.world)
    sentences = [f"#{number}" for number in range(1, len(first.premises) + 1)]
    sentences += ["all"] * (len(first.premises) > 1) + ["concl."] * (first.conclusion is not None)
    rows = [
        [*row.world.values(), *row.premises]
        + [all(row.premises)] * (len(row.premises) > 1)
        + ([] if row.conclusion is None else [row.conclusion])
        for row in table
    ]
    _heading(console, "Truth table (#1 is the first premise)")
    if _fits(console, names + sentences, len(rows)):
        console.print(_grid(names + sentences, rows, console.width))
        return
    if sum(cell_len(header) + 1 for header in names + sentences) > console.width:
        letters = [chr(ord("A") + index) for index in range(len(names))]
        for letter, name in zip(letters, names, strict=True):
            say(console, name, lead=f"  {letter} = ")
        names = letters
    headers = list(map(plain, names + sentences))
    widths = list(map(cell_len, headers))
    lines = (" ".join(_MARKS[value][0].ljust(width) for value, width in zip(row, widths, strict=True)) for row in rows)
    console.out("\n".join(map(str.rstrip, (" ".join(headers), *lines))))


def _show_conclusion(console: Console, result: Result) -> None:
    if result.conclusion_reading is None:
        return
    _heading(console, f"Conclusion: {result.conclusion.verdict if result.conclusion else 'not settled in time'}")
    say(console, result.conclusion_reading, lead="  ")
    if result.conclusion:
        say(console, _VERDICTS[result.conclusion.verdict])
        if result.conclusion.counterexample:
            say(console, f"Counterexample: {_literals(result.conclusion.counterexample)}", hanging="  ")


def _show_explanation(console: Console, result: Result) -> None:
    if isinstance(result.explanation, list):
        _heading(console, "Models of each sub-sentence")
        _show_tree(console, result.explanation)
    elif result.explanation is not None:
        from mmcli.display.mmnet import show_explanation

        console.print()
        show_explanation(console, result.explanation)


def _show_tree(console: Console, branches: list[Branch]) -> None:
    fork, last_fork, stem = ("|- ", "`- ", "|  ") if console.options.ascii_only else ("├─ ", "└─ ", "│  ")
    guides: list[str] = []
    for index, branch in enumerate(branches):
        later = [other.depth for other in branches[index + 1 :]]
        has_sibling = next((depth for depth in later if depth <= branch.depth), -1) == branch.depth
        guides[branch.depth :] = [stem if has_sibling else "   "]
        above = "".join(guides[1:-1][-_DEEPEST_INDENT:])
        lead, below = (above + (fork if has_sibling else last_fork), above + guides[-1]) if branch.depth else ("", "")
        below += stem if later[:1] == [branch.depth + 1] else "   "
        models = " ".join(f"{{{_literals(model)}}}" for model in branch.models) + ("" if branch.complete else " ...")
        line = f"{branch.sentence}: {models or 'no models'}"
        if len(lead + line) <= console.width:
            say(console, line, lead=lead)
        else:
            say(console, f"{branch.sentence}:", lead=lead, hanging=below)
            say(console, models or "no models", lead=below)


def _speaker(result: Result) -> str:
    if result.engine == "exact":
        return "Answered by the exact engine."
    return f"Answered by the {result.model} network, {'verified' if result.verified else 'unchecked'}."
