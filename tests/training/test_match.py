import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from crownhead import Engine, Game, Rules
from crownhead.openings import deck
from sitebuild.paths import ROOT, SOURCE
from training import large_endings, match
from training.endings import pack_tables
from training.match import Played, equal_time, main, openings, play_match, result_of, tally_of
from training.tally import DECISIVE_RATIO, Tally, elo, expected_score


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "RUNS", tmp_path)


def test_the_interval_holds_the_true_score_about_95_times_in_100():
    random, held = Random(1), 0
    for _ in range(400):
        points = random.choices([1, 0.5, 0], [3, 6, 1], k=200)
        low, high = Tally(list(zip(points[::2], points[1::2], strict=True))).interval
        held += low <= 0.6 <= high
    assert 375 <= held <= 398


def test_an_opening_that_one_colour_always_wins_is_no_evidence():
    tally = Tally([(1, 0)] * 100)
    assert str(tally) == "200 games: +100 -100 =0, 50.0% (48.6% to 51.4%), +0 Elo"
    assert tally.likelihood_ratio(0, 20) < -DECISIVE_RATIO
    assert elo(expected_score(35)) == pytest.approx(35)


def test_english_openings_are_the_ballots_and_then_new_ones():
    games = list(islice(openings(Rules(), 1), 170))
    assert {tuple(map(str, game.moves)) for game in games[:156]} == {ballot.moves for ballot in deck().values()}
    assert len({game.fen for game in games[156:]}) == 14


def test_an_uneven_match_starts_from_different_openings_that_each_favour_a_side():
    games = play_match(["crownhead:nodes=50", "random"], Rules(), pairs=6, uneven=True)
    starts = {tuple(game.moves.split()[:8]) for game in games}
    assert len(starts) == 6
    for moves in starts:
        game = Game()
        for move in moves:
            game.play(move)
        assert 20 <= abs(Engine().search(game, nodes=20_000).score) < 45


def test_a_match_gives_each_opening_to_both_colours_and_credits_the_winner():
    games = play_match(["crownhead:nodes=500", "random"], Rules.named("russian"), pairs=2)
    winners = []
    for played in games:
        game = Game(Rules.named("russian"))
        for move in played.moves.split():
            game.play(move)
        winners.append(game.outcome.winner)
    assert [played.points for played in games] == [1] * 4
    assert winners[0] == winners[1].other
    assert games[0].moves.split()[:4] == games[1].moves.split()[:4]


def test_a_match_goes_on_where_it_stopped():
    players = ["novice", "crownhead:level=1"]
    first = play_match(players, Rules(), pairs=2)
    longer = play_match(players, Rules(), pairs=4)
    assert longer[:4] == first  # even to their times
    assert play_match(players, Rules(), pairs=1) == first[:2]
    assert len({played.moves for played in longer}) == 8


def test_a_brief_match_judges_by_the_tables_and_is_kept_apart():
    won, drawn = Game(fen="B:WK32:BK1,K2"), Game(fen="B:WK32:BK1")
    assert [result_of(game, brief=False) for game in (won, drawn)] == [None, None]
    assert [result_of(game, brief=True) for game in (won, drawn)] == [1, 0.5]
    won.play("1-6")
    assert result_of(won, brief=True) == 0
    players = ["crownhead:nodes=300", "crownhead:nodes=200"]
    whole, brief = (play_match(players, Rules(), pairs=2, brief=brief) for brief in (False, True))
    assert all(long.moves.startswith(short.moves) for long, short in zip(whole, brief, strict=True))
    assert sum(len(game.moves) for game in brief) < sum(len(game.moves) for game in whole)


def test_a_sequential_test_stops_early():
    games = play_match(["crownhead:level=4", "random"], Rules(), pairs=100, test=(0, 100))
    assert len(games) < 40
    assert tally_of(games).likelihood_ratio(0, 100) >= DECISIVE_RATIO


@pytest.mark.parametrize("used", [0.2, 0.7])
@pytest.mark.parametrize("share", [1, 0.5])
def test_equal_time_converges_on_the_other_players_mean(used, share):
    played = Played(0, [0, 0], [0, 0], "")
    for _ in range(5000):
        played.seconds[0] += 0.001 + used * equal_time([played], share)
        played.seconds[1] += 0.02
        played.turns[:] = [turns + 1 for turns in played.turns]
    assert played.seconds[0] == pytest.approx(share * played.seconds[1], rel=0.01)


def test_the_engine_in_pyodide_plays_the_same_games():
    here = play_match(["crownhead:level=3", "novice"], Rules(), pairs=1)
    there = play_match(["crownhead:level=3,build=wasm", "novice"], Rules(), pairs=1)
    assert [played.moves for played in there] == [played.moves for played in here]


@pytest.mark.skipif(sys.platform == "win32", reason="the program is a script")
@pytest.mark.parametrize(
    "rules", [Rules.named("international"), Rules.named("russian"), Rules.named(flying_kings=True)]
)
def test_a_hub_engine_is_played_by_its_path(rules, tmp_path):
    program = tmp_path / "my engine"
    code = f"import sys; sys.path.insert(0, {str(SOURCE)!r}); from crownhead.cli.main import main; main()"
    program.write_text(f"#!{sys.executable}\n{code}\n")
    program.chmod(0o755)
    games = play_match([f"hub:path={program},nodes=2000,book=false", "random"], rules, pairs=1)
    assert [played.points for played in games] == [1, 1]
    assert 0 < games[0].seconds[0] < 60
    with pytest.raises(ValueError, match="no parameter “threads”"):
        play_match([f"hub:path={program},threads=2", "random"], rules, pairs=1)


def test_a_release_is_taken_from_git():
    if subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("this is not a git checkout")
    games = play_match(["release:commit=HEAD,nodes=2000", "random"], Rules(), pairs=1)
    assert [played.points for played in games] == [1, 1]


def test_problems_count_only_when_the_result_is_seen(tmp_path, capsys):
    won = '[FEN "B:W29,30:B1,2,3,4,5,6"]'
    games = [f'[Result "{result}"]\n{won}\n{result}\n\n' for result in ("1-0", "0-1", "1/2-1/2", "*")]
    (tmp_path / "book.pdn").write_text("".join(games))
    for player in "crownhead:nodes=500", "crownhead:seconds=0.01,build=wasm":
        main([player, "problems", "--pdn", str(tmp_path / "book.pdn")])
        assert "in 1 of 3 problems, 33.3% (6.1% to 79.2%)" in capsys.readouterr().out


def test_the_solver_shows_who_can_finish(capsys):
    main(["crownhead", "solver", "--games", "4"])
    assert capsys.readouterr().out.startswith("Won 4 of 4 endings")
    main(["random", "solver", "--games", "4"])
    assert "Not won: " in capsys.readouterr().out


def test_the_champion_shows_who_can_finish_a_larger_ending(monkeypatch, capsys):
    monkeypatch.setattr(large_endings, "whole_tables", lambda: pack_tables(Rules(), 5))
    monkeypatch.setattr(large_endings, "DEFENDING_NODES", 10_000)
    monkeypatch.setattr(large_endings, "ATTACKING_NODES", 100_000)
    for player, missed in ("crownhead:nodes=100000", 0), ("random", 2):
        main([player, "solver", "--pieces", "6", "--games", "2"])
        assert capsys.readouterr().out.count("Not won: ") == missed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cake", "random"], "no player called “cake”"),
        (["hub", "random"], "needs the program's path"),
        (["hub:path=no-such-engine", "random"], "no-such-engine"),
        (["release:commit=no-such-commit", "random"], "does not have the commit"),
        (["novice", "problems"], "only crownhead"),
        (["crownhead", "problems"], "--pdn must name"),
        (["crownhead:levle=3", "random"], "no option “levle”"),
        (["crownhead:level", "random"], "needs a value"),
        (["crownhead:level=12", "random"], "from 1 to 10"),
        (["novice", "random", "--games", "3"], "even number"),
        (["novice", "samuel", "--variant", "pool"], "samuel plays only English"),
    ],
)
def test_a_bad_command_says_what_is_wrong(arguments, message, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert message in capsys.readouterr().err
