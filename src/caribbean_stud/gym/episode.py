"""An episode as the game's own `Round`, and as text."""

from caribbean_stud.game.cards import CARDS, Card
from caribbean_stud.game.moves import Action
from caribbean_stud.game.round import Round
from caribbean_stud.game.shuffle import Deck
from caribbean_stud.gym.observation import EXCHANGE, RAISE
from caribbean_stud.gym.table import Rounds
from caribbean_stud.odds.counting.pricing import Stakes

SEAT = 1


def as_round(stakes: Stakes, rounds: Rounds, which: int, last_action: int | None) -> Round:
    """`last_action` is the one that ended it, if any has."""
    deck, hand = rounds.deck[:, which].tolist(), rounds.hand[:, which].tolist()
    round = Round(stakes.rules).bet(SEAT, stakes.ante, jackpot=stakes.meter is not None)
    round = round.deal(Deck.stacked(deck[:5], deck[5:10], draws=deck[10:]))
    for discard in set(deck[:5]) - set(hand):
        round = round.exchange(SEAT, Card(discard))
    if last_action is None:
        return round
    return round.act(SEAT, Action.RAISE if last_action == RAISE else Action.FOLD).declare_winners()


def as_text(stakes: Stakes, rounds: Rounds, which: int, last_action: int | None) -> str:
    """Only what the seat sees."""
    round = as_round(stakes, rounds, which, last_action)
    view, hand = round.view(SEAT), [CARDS[card] for card in rounds.hand[:, which].tolist()]
    lines = [
        f"Dealer  {view.dealer}  {view.dealer.name}" if view.dealer else f"Dealer  {view.upcard} ?? ?? ?? ??",
        f"Player  {' '.join(map(str, hand))}  {view.hand.name}" + (f", gave up {view.discard}" if view.discard else ""),
    ]
    if last_action is None:
        exchanges = [f"{EXCHANGE + place} {card}" for place, card in enumerate(hand)]
        lines.append("0 fold, 1 raise" + f"; exchange {', '.join(exchanges)}" * (Action.EXCHANGE in view.actions))
    else:
        for line in round.settle(stakes.meter).lines:
            lines.append(f"{line.wager.label.capitalize()} {line.net.cents / stakes.ante.cents:+g}: {line.reason}")
    return "\n".join(lines) + "\n"
