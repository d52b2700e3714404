"""Training games, whose searches share their batches."""

from tablut import _core
from tablut._arguments import MAX_GAMES, MAX_SEED, RulesLike, whole
from tablut._core import Shard
from tablut._network import Model, judge_of, rules_for


def self_play(
    model: Model = None,
    *,
    games: int = 100,
    rules: RulesLike | None = None,
    batch: int = 64,
    seed: int = 1,
    device: str = "auto",
    **settings: float,
) -> Shard:
    """Plays training games with Gumbel search, on the calling thread.

    Args:
        model: A Network, its path or name, or an Evaluator. By default, the shipped network.
        games: Each is played out.
        rules: By default the Network's, or else brainking.
        batch: The most positions that searches ask about at once. Twice as many games are in play.
            Choosing a game's start asks about up to 32.
        seed: Decides every random choice.
        device: 'auto', 'cpu' or 'cuda[:N]', for a Network.
        settings: `max_plies`, and a training config's keys of `search` and `starts`, such as
            `simulations`. The defaults are a run's for the network's family, and for an Evaluator
            those of `conv`.
    """
    judge = judge_of(model)
    return _core.self_play(
        judge,
        rules_for(rules, judge),
        whole("games", games, 1, MAX_GAMES),
        whole("batch", batch, 1, 8192),
        device,
        whole("seed", seed, 0, MAX_SEED),
        settings,
    )
