"""All that the released builds stored opens whole. The data, and who the players are, is in tests/data/released.

Only messages and views are used, so these hold however values are stored.
"""

import json
import time
from functools import cache

import pytest

from crownhead import read_pdn
from fake_page import FakePage
from released import (
    FIRST,
    RELEASES,
    SECOND,
    backup_of,
    from_backup,
    from_database,
    from_same_tab,
    old_backup,
    recorded,
    restored,
)

RECORDED = 1_798_891_200  # noon on the day of the recording


@pytest.fixture(autouse=True)
def days_later(monkeypatch):
    """It is the day of the recording, until this is called."""

    def move_on(days):
        patch.setattr(time, "time", lambda: RECORDED + days * 86_400)

    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        move_on(0)
        yield move_on
    time.tzset()


def visit_all(page):
    """No time passes where the engine would think, which is slow."""
    for screen in "play", "analyse", "puzzles", "learn", "exercise":
        page.go(f"#{screen}")
    for screen in "practise", "progress", "games":
        page.go(f"#{screen}").wait(1)
    return page


@cache
def new_backup(release, person):
    return backup_of(visit_all(from_database(release, person)))


def from_new_backup(release, person="ann"):
    """One that today's build has made."""
    return restored(new_backup(release, person))


WAYS = [(release, way) for release in RELEASES for way in (from_database, from_backup, from_new_backup)]
WAYS.append((SECOND, from_same_tab))  # the first release kept nothing for a tab


def each_way(*releases):
    ways = [(release, way) for release, way in WAYS if release in releases]
    return pytest.mark.parametrize(("release", "opened"), ways, ids=[f"{at}-{way.__name__}" for at, way in ways])


both, second = each_way(*RELEASES), each_way(SECOND)


def pieces(board):
    """As a FEN lists them."""
    found = sorted((int(square), piece) for square, piece in board["pieces"].items())
    light, dark = (
        ",".join("K" * ("king" in piece) + str(square) for square, piece in found if side in piece)
        for side in ("light", "dark")
    )
    return f"W{light}:B{dark}"


def shared(page, name):
    links = page.send("share").view["dialog"]["links"]
    page.send("close")
    return next(each["address"] for each in links if each["name"] == name)


def play(page, move):
    return page.send("typed", text=move).wait(3)


# The library

ENGLISH, BRAZILIAN, RUSSIAN = "English draughts", "Brazilian draughts", "Russian draughts"
HOUSE = "English draughts · Men capture backwards · Flying kings"
BY_LINK = "With a friend, by link"
# Title, rules, verdict and moves, the newest first.
GAMES = {
    FIRST: [
        ("Clover · level 2", ENGLISH, "Resume", "9-13 22-18 5-9 18-15"),
        ("My openings", ENGLISH, "Study", "9-13 22-18 10-15"),
        ("Эндшпиль", RUSSIAN, "Study", "c3-d4"),
        (
            "Conker · level 4",
            ENGLISH,
            "You lost",
            "9-13 22-17 13x22 25x18 5-9 18-15 10x19 24x15 11x18 23x14x5 6-9 21-17 1-6 26-22 6-10 17-13",
        ),
        ("Müller – Ng", ENGLISH, "Dark won", "11-15 23-19 8-11 22-17 4-8"),
        ("Иванов – Петров", RUSSIAN, "Draw", "c3-d4 f6-g5 b2-c3"),
        ("Okoro – Smit", "International draughts", "Dark won", "32-28 19-23 28x19 14x23"),
        (BY_LINK, ENGLISH, "Resume", "11-15 23-19 8-11"),
        (BY_LINK, ENGLISH, "Resume", "9-13"),
        (BY_LINK, BRAZILIAN, "Resume", "e3-f4"),
        (BY_LINK, ENGLISH, "Light won", "10-14 22-18"),
        ("Two players", ENGLISH, "Dark won", "12-16 21-17 16-20"),
        ("Two players", BRAZILIAN, "Resume", "c3-d4 f6-e5 d4xf6"),
        ("Pip · level 1", "International draughts", "Resume", "33-28 17-21 39-33"),
        ("Clover · level 2", RUSSIAN, "Resume", "c3-d4 b6-a5"),
        ("Pip · level 1", HOUSE, "Resume", "11-15 22-18"),
        ("Puddle · level 3", ENGLISH, "Resume", "10-14 22-18 12-16 24-20 6-10 18-15"),
        (
            "Pip · level 1",
            ENGLISH,
            "You won",
            "12-16 21-17 9-13 17-14 10x17 22-18 16-20 18-15 11x18 23x14 17-21 14-10 6x15 25-22 5-9 22-18 15x22 26x17 "
            "13x22 29-25 22x29 30-26 8-11 26-23 29-25 23-19 25-22 19-16 9-14 24-19 21-25 16-12 25-30 19-16 30-26 "
            "27-24 20x27 31x24 11x20x27 32x23 26x19 12-8 4x11 28-24 19x28",
        ),
    ],
    SECOND: [
        ("Clover · level 2", ENGLISH, "Resume", "9-13 24-20 5-9 22-17"),
        ("My openings", ENGLISH, "Study", "9-13 22-18 10-15"),
        ("Эндшпиль", RUSSIAN, "Study", "c3-d4"),
        (
            "Conker · level 4",
            ENGLISH,
            "You lost",
            "9-13 24-19 5-9 22-18 1-5 28-24 9-14 18x9 5x14 23-18 14x23 27x18 6-9 26-23 2-6 24-20",
        ),
        ("Müller – Ng", ENGLISH, "Dark won", "11-15 23-19 8-11 22-17 4-8"),
        ("Иванов – Петров", RUSSIAN, "Draw", "c3-d4 f6-g5 b2-c3"),
        ("Okoro – Smit", "International draughts", "Dark won", "32-28 19-23 28x19 14x23"),
        ("Against Ben", ENGLISH, "Their move", "11-16 24-20 16-19"),
        (BY_LINK, ENGLISH, "Resume", "11-15 23-19 8-11"),
        (BY_LINK, ENGLISH, "Resume", "9-13"),
        (BY_LINK, BRAZILIAN, "Resume", "e3-f4"),
        (BY_LINK, ENGLISH, "Light won", "10-14 22-18"),
        ("Zoë – Иван", ENGLISH, "Dark won", "12-16 21-17 16-20"),
        ("Two players", BRAZILIAN, "Resume", "c3-d4 f6-e5 d4xf6"),
        ("Pip · level 1", "International draughts", "Resume", "32-28 17-21 33-29"),
        ("Clover · level 2", RUSSIAN, "Resume", "c3-d4 b6-c5"),
        ("Pip · level 1", HOUSE, "Resume", "11-15 24-19"),
        ("Puddle · level 3", ENGLISH, "Resume", "10-14 22-18 12-16 26-22 6-10 24-20"),
        (
            "Pip · level 1",
            ENGLISH,
            "You won",
            "12-16 23-19 16x23 26x19 11-15 24-20 15x24 28x19 8-11 19-16 4-8 27-23 8-12 31-27 12x19x26 30x23 10-14 "
            "27-24 6-10 21-17 14x21x30 29-25 30x21 22-18 10-15 23-19 15x22 32-28 21-17 19-16 17-14 24-19 14-10 16-12 "
            "11-16 20x11 7x16x23 12-8 3x12 28-24 10-15 24-20 12-16 20x11 15x8",
        ),
    ],
}


def on_row(page, message, title, facts=""):
    row = next(row for row in page.go("#games").view["rows"] if row["title"] == title and facts in row["facts"])
    return page.send(message, store=row["store"], key=row["key"])


def pdn_of(page, row):
    text = page.send("share", store=row["store"], key=row["key"]).view["dialog"]["pdn"]
    page.send("close")
    return text


@both
def test_every_game_is_listed_with_its_moves(release, opened):
    page, listed = opened(release), []
    for row in page.view["rows"]:
        [record] = read_pdn(pdn_of(page, row))
        moves = " ".join(str(move).replace(":", "x") for move in record.game.moves)
        listed.append((row["title"], row["facts"].partition(" · ")[2], row["verdict"], moves))
    assert listed == GAMES[release]


@both
@pytest.mark.parametrize("person", ["ann", "ben", "cat"])
def test_nothing_is_set_aside_but_what_the_release_had(release, opened, person):
    page = visit_all(opened(release, person).go("#review").send("stop"))
    assert (page.notices, page.view["unreadable"]) == ([], 0)
    assert not any(report["problem_count"] for report in page.view["reports"])
    items = map(json.loads, backup_of(page).splitlines()[1:])
    set_aside = [item["value"] for item in items if item["store"] == "unreadable"]
    assert set_aside == [{"version": 1, "done": "all of it"}] * (person == "ann")


@both
def test_imports_and_studies_keep_their_notes(release, opened):
    page = opened(release)
    texts = {row["title"]: " ".join(pdn_of(page, row).split()) for row in page.view["rows"][1:5]}
    assert "1. 11-15 {The usual start.} 1... 23-19 (1... 22-18 2. 15x22) 2. 8-11! 22-17" in texts["Müller – Ng"]
    assert '[Event "Club night"] [Date "2026.03.14"]' in texts["Müller – Ng"]
    assert '[FEN "W:Wc3,Ke1:Bh8,f6"]' in texts["Эндшпиль"]
    arrow = " {[%cal G1115]}" * (release == SECOND)
    assert f"1. 9-13!? {{Edinburgh, “the worst”}} 1... 22-18 (1... 24-19{arrow}) 2. 10-15" in texts["My openings"]


@pytest.mark.parametrize("release", RELEASES)
def test_an_import_that_was_cut_off_says_so(release):
    view = from_database(release, "cat").view
    assert [row["title"] for row in view["rows"]] == ["Bait", "Corner", "Two for one"]
    assert [(each["name"], each["text"][:33]) for each in view["reports"]] == [
        ("long.pdn", "This file was not read to its end")
    ]


@pytest.mark.parametrize("release", RELEASES)
def test_a_backup_restored_over_its_own_database_doubles_nothing(release):
    page = from_database(release)
    rows = page.view["rows"]
    assert restored(old_backup(release), page).view["rows"] == rows


# Games


@both
def test_the_game_on_the_board_has_its_clock_and_its_undone_moves(release, opened):
    page = opened(release).go("#play")
    assert page.moves == GAMES[release][0][3].split()
    players = [(page.view[at]["name"], page.view[at]["clock"]) for at in ("bottom", "top")]
    assert players == [("You", "30:20"), ("Clover the Rabbit", "30:40")]
    assert page.send("redo").moves[4:] == {FIRST: ["10x19", "24x15"], SECOND: ["13x22", "25x18"]}[release]


@both
def test_unfinished_games_go_on(release, opened):
    page = opened(release)
    for title, rules, move, plies in [
        ("Two players", BRAZILIAN, "g7xe5", 4),
        ("Pip · level 1", "International", "21-26", 5),
        ("Clover · level 2", RUSSIAN, {FIRST: "g3-h4", SECOND: "d4xb6"}[release], 4),
        ("Pip · level 1", HOUSE, {FIRST: "15x22", SECOND: "15x24"}[release], 4),
        ("Puddle · level 3", ENGLISH, {FIRST: "10x19", SECOND: "8-12"}[release], 8),
    ]:
        assert len(play(on_row(page, "resume", title, rules), move).moves) == plies, title
    assert page.view["opening"].startswith("Ballot 68")


@both
def test_the_last_loss_counts_towards_the_three_that_bring_a_gentler_level(release, opened):
    page = opened(release).go("#play")
    offered = [play(page.new_game(level=4, clock="none"), "11-15").resign().wait(3).buttons for _ in range(2)]
    assert offered == [["Rematch"], ["Rematch", "Try Puddle"]]


@both
def test_the_settings_are_as_chosen(release, opened):
    chosen = {"theme": "dark", "set": "club", "numbers": True, "sound": False, "coach": "off", "invitation": False}
    chosen |= {"level": 2, "clock": "30+20", "name": "Ann" * (release == SECOND), "far_games": release == SECOND}
    settings = opened(release).settings
    assert {name: settings[name] for name in chosen} == chosen


# Friends


def turn(page):
    """Whose it is, and whether it can be taken here."""
    side = next(page.view[at]["side"] for at in ("top", "bottom") if page.view[at]["to_move"])
    return side, page.view["bottom"]["side"] == side and page.status.startswith("Your turn")


@both
def test_a_game_by_link_goes_on_with_the_releases_next_link(release, opened):
    ann, ben, links = opened(release), opened(release, "ben"), recorded(release, "links")
    counts = [page.view["total"] for page in (ann, ben)]
    assert turn(ann.go(links["ben to move 3"])) == ("light", False)
    assert turn(ann.go(links["ben to move next"])) == ("dark", True)
    assert turn(ben.go(shared(play(ann, "4-8"), "to_play")).wait(1)) == ("light", True)
    ann.go(shared(play(ben, "17-13"), "to_play"))
    assert ann.moves == ben.moves == ["11-15", "23-19", "8-11", "22-17", "4-8", "17-13"]
    assert ann.go(links["ben to move 1"]).moves == ben.moves
    assert [page.go("#games").wait(1).view["total"] for page in (ann, ben)] == counts


@both
@pytest.mark.parametrize(
    ("name", "moves", "side"),
    [("ann to move 1", ["9-13", "22-18"], "dark"), ("brazilian 1", ["e3-f4", "b6-a5"], "light")],
)
def test_a_friends_first_move_is_answered(release, opened, name, moves, side):
    ann, ben = opened(release).go(recorded(release, "links")[name]), opened(release, "ben")
    count = ben.view["total"]
    ben.go(shared(play(ann, moves[1]), "to_play")).wait(1)
    assert (ben.moves, turn(ben)) == (moves, (side, True))
    assert ben.go("#games").wait(1).view["total"] == count


@both
@pytest.mark.parametrize("person", ["ann", "ben"])
def test_a_finished_game_by_link_stays_finished(release, opened, person):
    page = opened(release, person).go(recorded(release, "links")["finished 1"]).wait(1)
    assert (page.moves, page.status) == (["10-14", "22-18"], "Light wins: Dark resigned.")


@second
def test_a_far_game_opens_at_both_ends(release, opened):
    """Its letters are sealed by the page, so the browser's test has the next one."""
    ann, ben = on_row(opened(release), "resume", "Against Ben"), on_row(opened(release, "ben"), "resume", "Against Ann")
    assert ann.moves == ben.moves == ["11-16", "24-20", "16-19"]
    assert (ann.view["top"]["name"], turn(ann)) == ("Ben", ("light", False))
    assert (ben.view["top"]["name"], turn(ben)) == ("Ann", ("light", True))
    assert play(ben, "23x16").moves[-1] == "23x16"


# Analysis and reviews


@both
def test_the_analysis_board_is_where_it_was_left(release, opened):
    page = opened(release).go("#analyse")
    assert (page.desk["title"], page.desk["bottom"], page.desk["saved"]) == ("My openings", "light", "Saved in Games")
    assert pieces(page.board) == "W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13"
    typed = {FIRST: None, SECOND: {"comment": "Half a thou", "mark": "!?"}}[release]
    assert (page.view["dialog"] or {}).get("values") == typed


@second
def test_the_editor_is_as_it_was_left(release, opened):
    values = opened(release, "ben").go("#analyse").desk["values"]
    assert (values["variant"], values["fen"]) == ("pool", "W:WK10,21:B5,K30")


@both
def test_the_game_under_review_is_there(release, opened):
    view = opened(release).go("#review").view
    assert view["title"] == "Player – Conker · level 4"
    assert [move["text"].rstrip("?!") for row in view["rows"] for move in row] == GAMES[release][3][3].split()


@second
def test_a_quick_review_is_not_made_again_and_a_deep_one_goes_on(release, opened):
    view = opened(release).go("#review").view
    assert [move["text"] for row in view["rows"] for move in row if move.get("mark")] == ["1-5?", "2-6??"]
    assert view["progress"]["percent"] == 20


# Learning and practice


@both
def test_the_guide_goes_on_from_where_it_was_left(release, opened):
    view = opened(release).go("#learn").view
    done = ["board", "moving", "multiple-jumps", "must-jump", "choosing-a-jump", "forwards-only", "crowning"]
    assert [name for name, lesson in view["lessons"].items() if lesson["finished"]] == done
    assert (view["done"], view["resume"], view["lessons"]["jumping"]["step"]) == (7, "jumping", "Try it: 2 of 2")
    drill = {FIRST: "WK32:BK15,K18", SECOND: "WK32:BK19,K23"}[release]
    assert pieces(view["lessons"]["two-kings-against-one"]["board"]) == drill


@both
def test_puzzles_keep_their_rating_and_the_daily_one(release, opened, days_later):
    page = opened(release).go("#puzzles")
    rating = {FIRST: 985, SECOND: 1044}[release]
    assert (page.view["rating"], page.view["solved"], page.view["daily_done"]) == (rating, 3, True)
    days_later(1)
    assert not page.reload("#puzzles").view["daily_done"]


@second
def test_a_puzzle_left_halfway_is_finished_and_counts(release, opened):
    page = opened(release).go("#puzzles")
    assert pieces(page.board) == "W21,22,26,28,30,31,32:B1,2,5,7,11,12,13,14"
    for move in "22-17", "26x3":
        play(page, move)
    assert (page.view["card"]["title"], page.view["solved"]) == ("Solved!", 4)
    assert page.view["rating"] > 1044


@both
def test_what_was_missed_comes_back(release, opened, days_later):
    page = opened(release)
    # The first release kept no days, so its miss is due at once.
    assert page.go("#practise").wait(1).view["due"] == {FIRST: 1, SECOND: 0}[release]
    days_later(1)
    page, positions = page.reload("#practise").wait(1), []
    count = page.view["due"]
    page.send("due")
    for _ in range(count):
        positions.append(pieces(page.board))
        page.send("next")
    assert (
        sorted(positions)
        == {
            FIRST: ["WK7,21,K25,27,32:B8,12,K14,19,20"],
            SECOND: [
                "W18,19,21,23,24,25,29,30,31,32:B2,3,4,7,8,9,10,11,12,13",  # two mistakes in the reviewed game
                "W18,19,21,23,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,11,12,13",
                "W18,23,24,25,26,27,28,30,31,32:B1,2,3,4,5,6,8,9,12,17",  # a puzzle
                "WK29:B18",  # one of Ben's set
            ],
        }[release]
    )


@second
def test_a_set_left_halfway_is_finished_with_its_earlier_results(release, opened):
    page = opened(release).go("#exercise").wait(1)
    assert (page.view["title"], page.view["place"]) == ("Two for one", "shots · 3 of 3")
    assert pieces(page.board) == "WK15,K24:BK28"
    assert play(page, "28x10").view["card"]["title"] == "Solved!"
    page.send("next").go("#practise").wait(1)
    received = page.view["sets"][0]
    assert (received["name"], received["about"]) == ("shots", "Sent to you: 3 exercises")
    tiles = page.send("open", source=received["source"]).view["dialog"]["tiles"]
    assert tiles == [["Bait", True], ["Corner", False], ["Two for one", True]]


@second
def test_the_best_run_stands(release, opened):
    assert opened(release, "cat").go("#practise").wait(1).view["best_run"] == 2


@both
def test_stars_and_badges_are_as_earned(release, opened):
    view = opened(release).go("#progress").wait(1).view
    # The first release did not note hints, so its win has one star.
    stars, badges, ratings = {
        FIRST: (1, {"king", "double", "win", "back_row"}, []),
        SECOND: (3, {"king", "double", "win", "back_row", "two_for_one", "three_stars"}, [900, 948, 993, 1044]),
    }[release]
    figures = {figure["name"]: figure["number"] for figure in view["figures"]}
    assert figures == {"stars": stars, "days": 1, "lessons": 7, "puzzles": 3}
    assert {badge["name"] for badge in view["badges"] if badge["earned"]} == badges
    assert view["results"][:4] == ["Won 1 · drawn 0 · lost 0", "", "", "Won 0 · drawn 0 · lost 1"]
    assert [rating for _, rating in view["graphs"][0]["points"]] == ratings


@second
def test_named_friends_keep_their_score(release, opened):
    page = opened(release).go("#play").new_game(opponent="friend", first_friend="Zoë", second_friend="Иван")
    assert {page.view[at]["name"]: page.view[at]["role"] for at in ("top", "bottom")} == {
        "Zoë": "Dark · 1 win",
        "Иван": "Light · 0 wins",
    }


# Links, on a first visit


@pytest.mark.parametrize("release", RELEASES)
def test_links_to_games_and_positions_open_for_a_stranger(release):
    links = recorded(release, "links")
    assert FakePage(links["ben to move next"]).moves == ["11-15", "23-19", "8-11", "22-17"]
    assert FakePage(links["finished 3"]).status == "Light wins: Dark resigned."
    assert {"comment": "Edinburgh, “the worst”"} in FakePage(links["study"]).desk["tree"]
    position = "W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13"
    assert pieces(FakePage(links["position"]).board) == position


def test_links_to_exercises_and_an_invitation_open_for_a_stranger():
    links = recorded(SECOND, "links")
    page = FakePage(links["set"]).wait(1)
    assert (page.view["place"], pieces(page.board)) == ("shots · 1 of 3", "W13,K15,28:BK1,5,20")
    assert pieces(FakePage(links["puzzle"]).board) == "W12,21,22,26,28,30,31,32:B1,2,3,5,7,11,13,14"
    [sheet] = FakePage(links["worksheet"]).wait(6).view["pages"]
    assert [item["title"] for item in sheet] == ["Bait", "Corner", "Two for one"]
    page = FakePage(links["far 1"]).wait(1).send("choose", name="name", value="Cat").send("start")
    assert (page.view["top"]["name"], page.view["bottom"]["side"]) == ("Ann", "light")
