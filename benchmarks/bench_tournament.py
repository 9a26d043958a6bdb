"""How often a computer player's bets win a tournament, beside flat bets on the same cards and the same decisions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from benchmarks.measure import Row
from caribbean_stud import Deck, Money, Round, Rules, Strategy
from caribbean_stud.casino.company.computers import COMPUTERS
from caribbean_stud.casino.company.tournament import CHIPS

RULES = Rules.load().with_changes(jackpot=False)
type Deal = list[int]
"""What each of seven seats nets on an ante of 1."""
type Bettor = Callable[[Money, Sequence[Money], int], Money]


def deals(count: int, random: Random) -> list[Deal]:
    strategy, dealt = Strategy.load("three-rules"), []
    betting = Round(RULES)
    for seat in range(1, 8):
        betting = betting.bet(seat, 1)
    for _ in range(count):
        round = betting.deal(Deck.shuffled(random))
        round = round.after((seat, strategy.decide(hand, round.dealer.cards[0])) for seat, hand in round.hands.items())
        settlement = round.settle()
        dealt.append([settlement.net(seat).cents // 100 for seat in round.hands])
    return dealt


def flat(ante: int) -> Bettor:
    return lambda stack, *_: min(Money(ante), Money(stack.cents // 300))


def win_rate(bettors: Sequence[Bettor], tournaments: Sequence[Sequence[Deal]]) -> float:
    """The first bettor's; a shared first place counts in part."""
    wins = 0.0
    for hands in tournaments:
        stacks = [CHIPS] * len(bettors)
        for played, nets in enumerate(hands):
            stacks = [
                stack + bet(stack, stacks[:seat] + stacks[seat + 1 :], len(hands) - played) * nets[seat]
                if stack >= RULES.least_balance
                else stack
                for seat, (bet, stack) in enumerate(zip(bettors, stacks, strict=True))
            ]
        wins += (stacks[0] == max(stacks)) / stacks.count(max(stacks))
    return wins / len(tournaments)


def run() -> Iterator[Row]:
    random = Random(1)
    dealt = deals(20_000, random)
    for seats, hands in ((2, 10), (7, 10), (7, 30)):
        tournaments = [random.choices(dealt, k=hands) for _ in range(2000)]
        for ante in (10, 50, 150):
            rivals = [flat(ante)] * (seats - 1)
            bettors = (partial(computer.tournament_ante, RULES) for computer in COMPUTERS.values())
            rates = [win_rate([bettor, *rivals], tournaments) for bettor in bettors]
            job = f"Wins among {seats} over {hands} hands, the others betting {ante}"
            yield Row(job, f"{min(rates):.0%} to {max(rates):.0%}, where a flat bettor wins {1 / seats:.0%}")
        table = [partial(computer.tournament_ante, RULES) for computer in COMPUTERS.values()][: seats - 1]
        rates = [win_rate([flat(ante), *table], tournaments) for ante in (1, 10, 50, 150)]
        job = f"A flat 1, 10, 50 or 150 wins among {seats - 1} computers over {hands} hands"
        yield Row(job, ", ".join(f"{rate:.0%}" for rate in rates))
