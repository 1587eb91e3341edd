"""Play two players against each other: each opening with both colours. Stop it at any time; it goes on from there.

A player is `name:option=value,...`:

    crownhead   level=1..10, seconds=S or nodes=N, build=wasm, and any field of EngineSettings or Pruning
    baseline    the same, starting from the frozen settings
    release     the same for the last release, or for commit=C
    hub         path=P of any Hub engine, with seconds=S, nodes=N or depth=D, and any parameter that it declares
    samuel      depth=D         rapid   depth=D         dame    seconds=S         novice         random

With `seconds=equal`, the first player's time is steered so that its mean CPU time a move matches the second's.
With `seconds=half`, it is steered to half of that.
With `--brief`, the endgame tables judge a game as soon as they cover it, and 20 plies without progress are a draw.
With `--uneven`, each opening favours one side, so that close players draw fewer games.
With `solver` as the second player, the first plays won English endings against the best defence.
With `problems`, `crownhead` looks for the results of the problems in --pdn.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from crownhead import Engine, Game, Rules
from crownhead.engine.tablebase.endgame import Result, probe
from crownhead.openings import deck
from crownhead.rules.variants import HOUSE_RULES, VARIANTS
from training.conversion import report_endings
from training.hub_player import HubPlayer
from training.large_endings import report_large_endings
from training.players import BASELINE, Crownhead, Player, Scripted, Spec
from training.problems import report_problems
from training.rivals import Dame, Rapid, Samuel, Served, start_in_pyodide, start_release
from training.runs import RUNS, work_name, write_whole
from training.tally import DECISIVE_RATIO, Tally

RESULTS_VERSION = 1
BRIEF_QUIET_PLIES = 20
SHARES = {"equal": 1, "half": 0.5}  # of the second player's time
BALANCED = 60  # a random opening is used if the baseline scores it within this
UNEVEN, UNEVEN_NODES = range(20, 45), 20_000  # the scores of uneven openings, and the search that finds them


class Played(NamedTuple):
    points: float  # the first player's
    seconds: list[float]  # each player's CPU time
    turns: list[int]
    moves: str


def make_player(text: str, rules: Rules) -> Player:
    spec = Spec.read(text)
    if spec.name in ("crownhead", "baseline"):
        here = Crownhead(spec)
        return Served(start_in_pyodide(text)) if spec.options.get("build") == "wasm" else here
    if spec.name == "release":
        return Served(start_release(spec))
    if spec.name == "hub":
        return HubPlayer(spec, rules)
    if spec.name in ("novice", "random"):
        return Scripted(spec)
    rivals: dict[str, type[Samuel | Rapid | Dame]] = {"samuel": Samuel, "rapid": Rapid, "dame": Dame}
    if spec.name not in rivals:
        raise ValueError(f"There is no player called “{spec.name}”.")
    return rivals[spec.name](spec, rules)


def openings(rules: Rules, seed: int) -> Iterator[Game]:
    """In English, the 156 ballots in a shuffled order. After them, and under other rules, level random openings."""
    random, judge, seen = Random(seed), Engine(BASELINE), set()
    if rules == Rules():
        for ballot in random.sample(list(deck().values()), len(deck())):
            game = Game()
            for move in ballot.moves:
                game.play(move)
            yield game
    while True:
        game = Game(rules)
        for _ in range(random.choice([4, 5, 6])):
            game.play(random.choice(game.legal_moves))
        if game.position not in seen and abs(judge.search(game, depth=7).score) <= BALANCED:
            seen.add(game.position)
            yield game


def uneven_openings(rules: Rules, seed: int) -> Iterator[Game]:
    random, judge, seen = Random(seed), Engine(), set()
    while True:
        game = Game(rules)
        while len(game.moves) < rules.size and not game.outcome:
            game.play(random.choice(game.legal_moves))
        if game.outcome or game.position in seen:
            continue
        seen.add(game.position)
        if abs(judge.search(game, nodes=UNEVEN_NODES).score) in UNEVEN:
            yield game


def equal_time(games: Sequence[Played], share: float = 1) -> float:
    """The first player's time for its next move. It rises while that player is below its share of the second's mean."""
    ours, theirs = (sum(game.seconds[side] for game in games) for side in (0, 1))
    our_turns, their_turns = (sum(game.turns[side] for game in games) for side in (0, 1))
    mean = share * theirs / their_turns if their_turns else 0.01
    return min(max(3 * mean + (mean * our_turns - ours) / 20, 0.2 * mean, 1e-4), max(8 * mean, 1e-4))


def result_of(game: Game, brief: bool) -> float | None:
    """The points of the side to move, or None while the game goes on."""
    if game.outcome and game.outcome.winner:
        return float(game.outcome.winner is game.turn)
    if game.outcome or game.can_claim_draw:
        return 0.5
    if brief and (verdict := probe(game.rules, game.position)):
        return tuple(Result).index(verdict.result) / 2
    return 0.5 if brief and game.quiet_plies >= BRIEF_QUIET_PLIES else None


def play_game(
    players: Sequence[Player],
    game: Game,
    mover: int,
    seed: str,
    brief: bool = False,
    share: float = 0,
    before: Sequence[Played] = (),
) -> Played:
    """Play from an opening, in which `players[mover]` is to move. A time `share` counts the games `before`."""
    random, played = Random(seed), Played(0, [0, 0], [0, 0], "")
    while (points := result_of(game, brief)) is None:
        seconds = equal_time([*before, played], share) if share and mover == 0 else None
        reply = players[mover].reply(game, random.getrandbits(32), seconds)
        game.play(reply.move)
        played.seconds[mover] += reply.seconds
        played.turns[mover] += 1
        mover = 1 - mover
    return played._replace(points=1 - points if mover else points, moves=" ".join(map(str, game.moves)))


def results_path(*terms: object) -> Path:
    return RUNS / "matches" / work_name(*terms, RESULTS_VERSION)


def tally_of(games: Sequence[Played]) -> Tally:
    return Tally([(games[at].points, games[at + 1].points) for at in range(0, len(games), 2)])


def play_match(
    names: Sequence[str],
    rules: Rules,
    pairs: int,
    seed: int = 1,
    test: tuple[float, float] | None = None,
    brief: bool = False,
    uneven: bool = False,
) -> list[Played]:
    """Play until there are this many pairs, or until the sequential test between two Elo gains has its answer."""
    players, path = [make_player(name, rules) for name in names], results_path(*names, rules, seed, brief, uneven)
    games = [Played(*game) for game in json.loads(path.read_bytes())][: 2 * pairs] if path.exists() else []
    kept, share = len(games), SHARES.get(Spec.read(names[0]).options.get("seconds", ""), 0)
    for pair, opening in zip(range(pairs), (uneven_openings if uneven else openings)(rules, seed), strict=False):
        if 2 * pair < len(games):
            continue
        if test and games and abs(tally_of(games).likelihood_ratio(*test)) >= DECISIVE_RATIO:
            break
        for mover in (0, 1):
            games.append(play_game(players, opening.copy(), mover, f"{seed} {len(games)}", brief, share, games))
        if pair % (1 + pair // 100) == 0:  # a long match has quick games and a large file
            write_whole(path, json.dumps(games).encode())
        if sys.stderr.isatty():
            print(tally_of(games), end="\x1b[K\r", file=sys.stderr)
    if len(games) > kept:
        write_whole(path, json.dumps(games).encode())
    return games


def report(names: Sequence[str], games: Sequence[Played], test: tuple[float, float] | None = None) -> str:
    tally = tally_of(games)
    times = [1000 * sum(game.seconds[at] for game in games) / sum(game.turns[at] for game in games) for at in (0, 1)]
    text = f"{names[0]} v {names[1]}: {tally}; {times[0]:.1f} and {times[1]:.1f} ms a move"
    if test:
        ratio = tally.likelihood_ratio(*test)
        verdict = "undecided" if abs(ratio) < DECISIVE_RATIO else "passed" if ratio > 0 else "failed"
        text += f"; test {verdict} (log-likelihood ratio {ratio:.2f})"
    return text


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "build.py match", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("players", nargs=2, metavar="PLAYER")
    parser.add_argument("--variant", choices=VARIANTS, default="english")
    parser.add_argument("--house", choices=HOUSE_RULES, nargs="+", default=[], metavar="RULE", help="house rules")
    parser.add_argument("--games", type=int, default=200, help="an even number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--test", type=float, nargs=2, metavar="ELO", help="stop once the gain is nearer one of these")
    parser.add_argument("--brief", action="store_true", help="judge games early, to play more of them")
    parser.add_argument("--uneven", action="store_true", help="start from openings that favour one side")
    parser.add_argument("--pieces", type=int, choices=range(4, 8), default=4, help="in the endings against `solver`")
    parser.add_argument("--pdn", type=Path, nargs="+", default=[], metavar="FILE", help="books of `problems`")
    options = parser.parse_args(arguments)
    if options.games < 2 or options.games % 2:
        parser.error("--games must be an even number from 2 up, since each opening is played with both colours")
    try:
        rules = Rules.named(options.variant, **dict.fromkeys(options.house, True))
        if options.players[1] == "problems":
            if not isinstance(ours := make_player(options.players[0], rules), Crownhead | Served):
                parser.error("only crownhead solves problems")
            print(report_problems(ours.score, options.pdn))
        elif options.players[1] != "solver":
            games = play_match(
                options.players, rules, options.games // 2, options.seed, options.test, options.brief, options.uneven
            )
            print(report(options.players, games, options.test))
        elif rules == Rules():
            report_on = report_endings if options.pieces <= 5 else report_large_endings
            print(report_on(make_player(options.players[0], rules), options.pieces, options.games, options.seed))
        else:
            parser.error("the solver plays only English draughts")
    except (ValueError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
