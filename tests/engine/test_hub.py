import itertools
import subprocess

import pytest

from crownhead import Game, Rules
from crownhead.cli.hub.session import HubSession, seconds_for
from crownhead.cli.hub.wire import find_move, read_line, read_position, write_line, write_moves
from positions import ALL_RULES, rules_id
from sitebuild.builds import python_command
from training.hub_player import write_position

INTERNATIONAL = Rules.named("international")
START = "W" + "b" * 20 + "e" * 10 + "w" * 20


class Other:
    """The program at the other end. Each look at the clock takes a millisecond."""

    def __init__(self):
        self.heard, ticks = [], itertools.count()
        self.session = HubSession(lambda line: self.heard.append(read_line(line)), lambda: next(ticks) / 1000)

    def say(self, *lines, steps=1000):
        self.heard.clear()
        for line in lines:
            self.session.receive(line)
        for _ in range(steps):
            self.session.work()
        return dict(self.heard)


def test_lines_are_read_as_people_type_them_and_written_back():
    assert read_line(' go  ponder a = 1 b="x = y" c=""\r\n') == ("go", {"ponder": "", "a": "1", "b": "x = y", "c": ""})
    assert read_line("\n") == ("", {})
    assert write_line("x", move_time=1, on=True, a="", b='say "no"\nthen') == (
        'x move-time=1 on=true a="" b="say \'no\' then"'
    )


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_positions_and_moves_survive_the_wire(rules):
    game = Game(rules)
    while not game.outcome and len(game.moves) < 70:
        assert read_position(write_position(game.position, rules), rules).position == game.position
        move = game.legal_moves[len(game.moves) % len(game.legal_moves)]
        assert find_move(write_moves([move]), game.legal_moves).effect == move.effect
        game.play(move)


def test_the_protocols_own_example():
    other = Other()
    assert write_position(INTERNATIONAL.start, INTERNATIONAL) == START
    assert other.say("hub")["id"]["name"] == "Crownhead"
    assert other.heard[1] == (
        "param",
        {
            "name": "variant",
            "value": "normal",
            "type": "enum",
            "values": "normal english russian brazilian pool italian spanish czech",
        },
    )
    assert other.heard[-1][0] == "wait"
    assert other.say("sing loudly=yes", "set-param name=threads value=4", "init") == {"ready": {}}
    answer = other.say(f'pos pos={START} moves="32-28 19-23"', "level move-time=1", "go think")
    assert answer["done"]["move"] == "28x19x23"


def test_a_strength_plays_as_that_level_and_analysis_stays_at_full_strength():
    other = Other()
    assert other.say("hub")["param"] == {"name": "strength", "value": "10", "type": "int", "min": "1", "max": "10"}
    assert other.say("set-param name=strength value=2.5", "level time=60", "go think")["info"]["depth"] == "1"
    assert "done" not in other.say("go ponder")
    assert other.say("ponder-hit")["info"]["depth"] == "1"
    assert other.say("level depth=6", "go analyze")["info"]["depth"] == "6"


def test_limits():
    other = Other()
    assert other.say("level depth=5", "go think")["info"]["depth"] == "5"
    answer = other.say("level nodes=3000", "level depth=50", "go analyze")
    assert answer["info"]["nodes"] == "3000"
    assert answer["info"]["pv"].split()[:2] == [answer["done"]["move"], answer["done"]["ponder"]]
    assert float(other.say("level move-time=0.05", "go think")["info"]["time"]) < 0.06
    assert seconds_for({"time": 60, "moves": 10}) == 6
    assert seconds_for({"time": 60}) == 2
    assert seconds_for({"time": 0, "inc": 1}) < 1
    assert seconds_for({"time": 1, "moves": 1}) < 1


@pytest.mark.parametrize(
    ("start", "end"),
    [(("level infinite", "go analyze"), "stop"), (("level move-time=0.02", "go ponder"), "ponder-hit")],
)
def test_an_open_search_answers_pings_and_ends_when_told(start, end):
    other = Other()
    assert "done" not in other.say(*start, steps=50)
    assert other.say("ping", steps=0) == {"pong": {}}
    assert "done" in other.say(end, steps=30)
    assert other.say("stop") == {}


def test_the_moves_before_a_position_count_towards_a_repetition():
    other, game = Other(), Game(fen="B:WK32,29,30:BK1,2,3,4,8")
    position = f'pos pos={write_position(game.position, Rules())} moves="1-5 32-27 5-1 27-32 1-5 32-27 5-1"'
    answer = other.say("set-param name=variant value=english", position, "level depth=6", "go think")
    assert (answer["done"]["move"], answer["info"]["score"]) == ("27-32", "0.00")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pos pos=Wbbb", "each of 50 squares"),
        (f"pos pos={START} moves=32-23", "“32-23” is not a legal move"),
        ("level move-time=soon", "move-time must be a number"),
        ("set-param name=strength value=11", "a number from 1 to 10"),
        ("level depth=nan", "depth must be a number"),
        ("set-param name=variant value=frisian", "variant must be one of normal"),
    ],
)
def test_bad_input_is_named_and_the_session_goes_on(line, message):
    other = Other()
    assert message in other.say(line)["error"]["message"]
    assert ("error" in other.say("level depth=1", "go think")) == line.startswith("pos")
    assert "done" in other.say(f"pos pos={START}", "go think")


@pytest.mark.parametrize("ending", ["quit\n", ""])
def test_the_command_stops_in_the_middle_of_a_search(ending):
    command = python_command("native", "from crownhead.cli.main import main; sys.argv[1:] = ['hub']; main()")
    text = f"hub\r\ninit\r\nlevel infinite\ngo analyze\n{ending}"
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "ready" in done.stdout.splitlines()
