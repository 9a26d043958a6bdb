"""Cards, paytables and settlements as they look in a terminal."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

lazy from rich.table import Table
lazy from rich.text import Text

from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.game.cards import RANKS, SUIT_SYMBOLS, SUITS, Card
from caribbean_stud.game.formats.numbers import format_odds
from caribbean_stud.game.money import ZERO, Money
lazy from caribbean_stud.casino.table.views import LineView
lazy from caribbean_stud.game.ranking import Category
lazy from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.game.rules.jackpot import Prize, Share
lazy from caribbean_stud.game.settlement import Line

_FRAME = ("╭─────╮", "│", "╰─────╯", "░░░░░")
_ASCII_FRAME = (".-----.", "|", "'-----'", "/////")


def _card_rows(card: Card | None, plain: bool) -> tuple[list[str], str]:
    top, side, bottom, back = _ASCII_FRAME if plain else _FRAME
    if card is None:
        face, style = [back] * 3, "bright_white on dark_blue"
    else:
        rank, suit = RANKS[card.rank].replace("T", "10"), (SUITS if plain else SUIT_SYMBOLS)[card.suit]
        face = [f"{rank + suit:<5}", f"{suit:^5}", f"{rank + suit:>5}"]
        style = f"{'red3' if SUITS[card.suit] in 'dh' else 'grey0'} on grey100"
    return [top, *(side + row + side for row in face), bottom], style


def draw_cards(cards: Iterable[Card | None], title: str = "", caption: str = "") -> Text:
    """A row of cards between a title and a caption. None is a card face down."""
    drawn = [_card_rows(card, console().options.ascii_only) for card in cards]
    if console().width < 8 * len(drawn):  # Only the corner with the index fits.
        drawn = [([rows[1][1:5]], style) for rows, style in drawn]
    text = Text()
    text.append(title, "bold").append(f": {caption}\n" if caption else "\n")
    for row in range(len(drawn[0][0])):
        text.append("\n" if row else "")
        for rows, style in drawn:
            text.append(" ").append(rows[row], style)
    return text


def signed(amount: Money) -> Text:
    return Text(f"{amount:+,}", "green" if amount > ZERO else "red") if amount else Text("0.00")


def limits(rules: Rules) -> str:
    cap = f"; a raise wins {rules.max_payout:,} at most" if rules.max_payout else ""
    return f"antes of {rules.min_ante:,} to {rules.max_ante:,}{cap}"


def paytable(rules: Rules, lit: Category | None = None, compact: bool = False) -> Table:
    """Every wager's pays. The compact form fits beside the cards in 80 columns."""

    def odds(pay: Fraction | None) -> str:
        return "" if pay is None else format_odds(pay).replace(" to ", ":" if compact else " to ")

    def prize(pay: Prize | None) -> str:
        if isinstance(pay, Money):
            return f"{pay:,}".removesuffix(".00")
        return str(pay).replace("%", "% of meter") if isinstance(pay, Share) and not compact else str(pay or "")

    columns = {">Raise": list(map(odds, rules.raise_pays))}
    if rules.jackpot:
        columns[">Jackpot"] = list(map(prize, rules.jackpot.pays))
        if rules.jackpot.envy:
            columns[">Envy"] = list(map(prize, rules.jackpot.envy))
    if rules.bonus_pays:
        columns[">5+1"] = list(map(odds, rules.bonus_pays))
    grid = table("Hand", *columns)
    for hand in reversed(Category):
        pays = (column[hand] for column in columns.values())
        grid.add_row(hand.label.capitalize(), *pays, style="bold yellow" if hand is lit else "")
    return grid


def settlement_table(lines: Sequence[Line | LineView]) -> Table:
    grid = table("Wager", ">Stake", ">Result", "Why")
    for line in lines:
        grid.add_row(line.wager.capitalize(), f"{line.stake:,}", signed(line.net), line.reason)
    grid.add_row("Net", "", signed(sum((line.net for line in lines), ZERO)), style="bold")
    return grid


def sparkline(values: Sequence[int], width: int, low: int, high: int) -> str:
    levels = "_.-~'" if console().options.ascii_only else "▁▂▃▄▅▆▇█"
    sampled = (values[step * (len(values) - 1) // max(1, width - 1)] for step in range(width))
    return "".join(levels[(value - low) * len(levels) // (high - low + 1)] for value in sampled)
