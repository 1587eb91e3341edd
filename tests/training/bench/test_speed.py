from crownhead import Game, Rules
from sitebuild.wheels import browser_sources
from training.bench import speed, workloads
from training.bench.results import Result


def test_a_result_misses_only_on_the_wrong_side_of_its_target():
    assert [Result("", value, "", at_least=2).missed for value in (1.9, 2, 3)] == [True, False, False]
    assert [Result("", value, "", at_most=0).missed for value in (0, 1)] == [False, True]
    assert "MISSED" in str(Result("", 1, "", at_most=0))


def test_the_positions_are_quiet_and_leave_a_choice():
    for variant, fens in (("english", speed.ENGLISH), ("international", speed.INTERNATIONAL)):
        for fen in fens:
            moves = Game(Rules.named(variant), fen).legal_moves
            assert len(moves) > 3
            assert not any(move.captured for move in moves)


def test_pinning_replaces_every_read_of_a_switch_and_no_assignment():
    name = "crownhead/rules/movegen.py"
    source = speed.pinned_to_english(browser_sources())[name].decode()
    assert source.count("self.flying_kings") == source.count("self.flying_kings = ") == 1
    assert "while False and" in source


def test_sliced_and_unsliced_searches_do_the_same_work():
    next_slice = workloads.slices(speed.ENGLISH[0], 20)
    slices = 1
    while not (nodes := next_slice()):
        slices += 1
    assert slices > 1
    assert nodes == workloads.unsliced(speed.ENGLISH[0], 20)[0]
