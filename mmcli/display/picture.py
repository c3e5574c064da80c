"""Draws a story's mental model."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mmcli.display.prose import counted, say
from mmcli.display.terminal import plain
from mmcli.stories.pictures.picture import Description, Picture, Presence, Spot

_WIDEST = 100
_LONGEST_NAME = 60


def show_picture(console: Console, picture: Picture, model: str | None) -> None:
    say(console, "Mental model: nothing to draw" if picture.is_empty else "Mental model", "bold")
    _show_places(console, picture.whereabouts)
    _show_alternatives(console, [presence for presence in picture.whereabouts if presence.maybe_in])
    _show_timelines(console, picture)
    for spots in picture.maps:
        say(console, "Map, north up")
        _show_map(console, spots)
    for ordering in picture.orderings:
        say(console, f"By {ordering.scale} (> is {ordering.comparative} than)")
        for chain in ordering.chains:
            _item(console, " > ".join(map(_short, chain)))
    if picture.descriptions:
        say(console, "Kinds and traits")
        for description in picture.descriptions:
            _item(console, _describe(description))
    for note in picture.notes:
        say(console, f"Note: {note}.", "dim", hanging="  ")
    if not picture.is_empty:
        say(console, _speaker(picture, model), "dim")


def _short(name: str) -> str:
    return plain(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}...")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_short, names))


def _item(console: Console, text: str) -> None:
    say(console, text, lead="  ", hanging="    ")


def _print_table(console: Console, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(box=box.SQUARE, show_header=any(headers), show_lines=not any(headers))
    for header in headers:
        table.add_column(header, overflow="fold", justify="left" if any(headers) else "center")
    for row in rows:
        table.add_row(*map(Text, row))
    console.print(table, width=min(console.width, _WIDEST))


def _with_holdings(presence: Presence) -> str:
    remarks = [f"holding {_listed(presence.holding)}"] * bool(presence.holding)
    remarks += [f"not in {_listed(presence.not_in)}"] * bool(presence.not_in)
    return _short(presence.name) + (f" ({'; '.join(remarks)})" if remarks else "")


def _show_places(console: Console, whereabouts: list[Presence]) -> None:
    places: dict[str, list[str]] = {}
    for presence in sorted(whereabouts, key=lambda presence: presence.place is None):
        if not presence.maybe_in:
            places.setdefault(presence.place or "(unknown)", []).append(_with_holdings(presence))
    if places:
        rows = [(_short(place), "\n".join(present)) for place, present in places.items()]
        _print_table(console, ("Place", "Who or what is there"), rows)


def _show_alternatives(console: Console, undecided: list[Presence]) -> None:
    if undecided:
        ways = max(len(presence.maybe_in) for presence in undecided)
        rows = [(_with_holdings(presence), *map(_short, presence.maybe_in)) for presence in undecided]
        _print_table(console, ("Left open", "Either in", *["or in"] * (ways - 1)), rows)


def _show_timelines(console: Console, picture: Picture) -> None:
    if picture.timelines:
        say(console, "Timeline")
    arrow = " -> " if console.options.ascii_only else " → "
    for timeline in picture.timelines:
        stops = [_short(stop.place) + (f" ({stop.time})" if stop.time else "") for stop in timeline.stops]
        _item(console, f"{_short(timeline.name)}: {arrow.join(['...'] * (not timeline.complete) + stops)}")


def _show_map(console: Console, spots: list[Spot]) -> None:
    """By name if that fits, else by number with a key, and else as coordinates."""
    names = [_short(spot.name) for spot in spots]
    numbers = [str(number) for number in range(1, len(spots) + 1)]
    for labels in (names, numbers):
        rows = _grid(spots, labels)
        columns = zip(*rows, strict=True)
        widths = [max(map(cell_len, " ".join(column).split()), default=0) for column in columns]
        if sum(width + 3 for width in widths) < min(console.width, _WIDEST):
            _print_table(console, [""] * len(widths), rows)
            if labels is numbers:
                _item(console, ", ".join(f"{number} {name}" for number, name in zip(numbers, names, strict=True)))
            return
    for name, spot in sorted(zip(names, spots, strict=True), key=lambda pair: (-pair[1].north, pair[1].east)):
        _item(console, f"{name}: {spot.east} east, {spot.north} north")


def _grid(spots: list[Spot], labels: list[str]) -> list[list[str]]:
    width, height = 1 + max(spot.east for spot in spots), 1 + max(spot.north for spot in spots)
    rows = [[""] * width for _ in range(height)]
    for spot, label in zip(spots, labels, strict=True):
        row = rows[height - 1 - spot.north]
        row[spot.east] += f",\n{label}" if row[spot.east] else label
    return rows


def _describe(description: Description) -> str:
    colour = description.colour and description.colour + " (a guess)" * description.colour_is_guess
    traits = [trait for trait in (description.kind, colour, description.mood) if trait]
    traits += [f"afraid of {_listed(description.fears)}"] * bool(description.fears)
    traits += [f"fond of {_listed(description.likes)}"] * bool(description.likes)
    return f"{_short(description.name)}: {'; '.join(traits)}"


def _speaker(picture: Picture, model: str | None) -> str:
    if picture.engine == "neural":
        return f"Read from the {model} network, {'verified' if picture.verified else 'unchecked'}."
    if picture.neural_readings:
        return (
            f"Read from the {model} network, but for {picture.readings - picture.neural_readings} "
            f"of {counted(picture.readings, 'reading')} from the exact engine."
        )
    return "Read from the exact engine."
