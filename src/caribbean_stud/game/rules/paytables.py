"""Which line of a posted paytable pays each hand, when a line may cover several."""

from collections.abc import Iterable

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.ranking import WEAKEST, Category
lazy from caribbean_stud.game.formats.hand_names import Coverage, format_qualifier, parse_line

_BY_KEY: dict[object, Category] = {category.key: category for category in Category}


def assign_lines(names: Iterable[object]) -> dict[object, tuple[str, list[Category]]]:
    """For each line, its key in an error's path and its hands, whatever the order of the lines.

    A hand goes to the line that names it, or else to the narrowest that implies it.
    """
    names = list(names)
    if all(name in _BY_KEY for name in names):  # As the presets and JSON have them: no need to load the grammar.
        return {name: (_BY_KEY[name].key, [_BY_KEY[name]]) for name in names}
    lines = {name: parse_line(name) for name in names}
    owners = {hand: _owners(hand, lines) for hand in Category}
    for hand, found in owners.items():
        if len(found) > 1:
            raise InputError(f"{hand.label} is named twice, by {quoted(found[0])} and {quoted(found[1])}")
    return {
        name: (_key(name, line), [hand for hand in Category if name in owners[hand]]) for name, line in lines.items()
    }


def _owners(hand: Category, lines: dict[object, Coverage]) -> list[object]:
    if naming := [name for name, line in lines.items() if hand in line.named]:
        return naming
    # "All other" is the widest of all, even beside "high card or better".
    reach = {name: line.implied for name, line in lines.items() if hand in line.implied}
    return [name for name, hands in reach.items() if not any(other < hands for other in reach.values())]


def _key(name: object, line: Coverage) -> str:
    return min(line.named).key if len(line.named) == 1 and not line.implied else " ".join(str(name).split())[:60]


def require_whole_hands(names: Iterable[object], qualifier: int | None = None) -> None:
    """Refuse a name such as "Ace-King" unless it covers every high card that can win.

    On the raise those are the ones above the `qualifier`. A side bet has none, and pays them all.
    """
    winners = range(0 if qualifier is None else qualifier + 1, WEAKEST[Category.PAIR])
    for name in names:
        if name in _BY_KEY or not winners:
            continue
        meant = parse_line(name).high_cards
        if winners[0] in meant and winners[-1] in meant:
            continue
        if qualifier is None:
            raise InputError(f"a side bet can't pay {quoted(name)} alone: write high_card to pay every such hand")
        raise InputError(
            f"{quoted(name)} leaves out other high cards that can win when the dealer qualifies with "
            f"{format_qualifier(qualifier)}: write high_card to pay them all"
        )
