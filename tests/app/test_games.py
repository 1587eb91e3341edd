"""The games screen: the list, import and export, and backups."""

import json
from base64 import b64encode
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import read_pdn
from crownhead.app.games.screen import WINDOW
from crownhead.pdn.limits import LARGEST_FILE
from crownhead.store.backup import LARGEST_BACKUP, Item, backup_header, backup_line
from crownhead.store.puzzle_progress import PUZZLES
from fake_page import FakePage, place
from fake_stores import kept
from library import backup_of, many, said, titles, upload

STORED = Path(__file__).parents[1] / "data" / "stored"
BACKUP = (STORED / "backup-1.jsonl").read_bytes()
FRIEND = "#play?opponent=friend"
PDN = """
[Event "Open"][Black "Müller"][White "Ng"] 1. 11-15 22-18 {Bold} 2. 15x22 25x18 1-0
[Event "Open"][Black "Ng"][White "Okoro"] 1. 11-15 23-19 1/2-1/2
[Event "Cup"][White "Okoro"][Black "Müller"] 1. 32-28 0-2
"""


def library(pdn=PDN):
    return FakePage("#games").send("paste", text=pdn).wait(1)


def test_every_game_played_is_listed_and_can_be_resumed():
    page = FakePage(FRIEND).click(11, 15).go("#play?variant=russian&opponent=3").click(22, 18).go("#games")
    assert sorted(row["facts"] for row in page.view["rows"]) == [
        "One move · English draughts",
        "One move · Russian draughts",
    ]
    page.send("open", **place(page.view["rows"][titles(page).index("Two players")]))
    assert (page.screen, page.moves) == ("play", ["11-15"])
    assert page.click(22, 18, 15, 22).go("#games").view["rows"][0]["facts"].startswith("2 moves")


def test_results_by_level_and_variant():
    page = FakePage()
    for link in ["opponent=3", "opponent=3", "opponent=1&variant=russian", "opponent=friend"]:
        page.go(f"#play?{link}").click(*(22, 18) if "russian" in link else (11, 15)).resign()
    page.new_game(level=3)
    while not page.view["ended"]:
        game = page.controller.played.game
        page.click(*page.shell.host.engine.search(game, nodes=30_000).move.path).send("move_now").wait(0)
    page.go("#play?opponent=3&fen=B:W18:B15").click(15, 22)  # a position that was set up proves nothing
    page.go("#play?opponent=5").click(11, 15)
    tables = page.go("#games").send("dialog", kind="results").view["dialog"]["tables"]
    assert [(rules, [(level[-1], scores) for level, scores in rows]) for rules, rows in tables] == [
        ("English draughts", [("3", [1, 0, 2])]),
        ("Russian draughts", [("1", [0, 0, 1])]),
    ]


def test_imported_games_are_listed_in_their_order_and_survive_a_reload():
    page = library()
    assert said(page) == "3 games were imported."
    rows = page.reload("#games").view["rows"]
    assert [(row["title"], row["verdict"]) for row in rows] == [
        ("Müller – Ng", "Dark won"),
        ("Ng – Okoro", "Draw"),
        ("Okoro – Müller", "Dark won"),
    ]


@pytest.mark.parametrize(
    ("name", "value", "count"),
    [
        ("words", "MULLER", 2),
        ("words", "ng  müller", 1),
        ("variant", "english", 2),
        ("result", "0-1", 1),
        ("result", "dark", 2),
        ("store", "games", 0),
    ],
)
def test_search_and_filters(name, value, count):
    assert len(library().send("search", name=name, value=value).view["rows"]) == count


def test_a_large_library_is_read_in_pages_and_shown_a_window_at_a_time():
    page = library(many(1100)).reload("#games").send("scroll", row=1099)
    assert (page.view["count"], len(titles(page)), titles(page)[-1]) == ("1,100 games", WINDOW, "Round 1099")


def test_importing_twice_makes_no_duplicates_however_the_file_was_saved():
    again = PDN.replace('[Black "Müller"][White "Ng"]', '[white "Ng"] [black "Müller"]').replace("\n", "\r\n")
    page = upload(library(), again.encode("utf-16"))
    assert (said(page), page.view["total"]) == ("3 were already here.", 3)


def test_an_export_has_the_games_on_show_and_comes_back_as_no_new_game():
    page = library().go(FRIEND).click(9, 13).go("#games").send("search", name="variant", value="english")
    exported = page.send("export").wait(1).download
    assert sorted(len(record.game.moves) for record in read_pdn(exported)) == [1, 2, 4]
    assert "{Bold}" in exported
    assert said(page.send("paste", text=exported).wait(1)) == "3 were already here."


def test_problems_are_reported_and_everything_else_is_imported():
    page = library(f'Title\n{PDN}[GameType "40"] 1. 32-28 *\n1. 11-15 22-18 2. 9-13 *')
    assert said(page) == "4 games were imported. One could not be read, and was left out."
    assert [problem[:40] for problem in page.view["reports"][0]["problems"]] == [
        "Line 6, game 4: Crownhead does not play ",
        "Line 7, game 5, move 2: 9-13 is not lega",
        "Line 1: “Title” is not part of any game,",
    ]


def test_one_file_s_report_outlasts_the_next_file():
    page = upload(upload(FakePage("#games"), b"1. 11-20 *", "first"), b"1. 11-15 *", "second")
    assert [(report["name"], len(report["problems"])) for report in page.view["reports"]] == [
        ("first", 1),
        ("second", 0),
    ]


def test_a_long_list_of_problems_can_be_saved_whole():
    page = library('[GameType "21"] 1. 1-2 *\n' * 70)
    assert len(page.view["reports"][0]["problems"]) == 50
    assert page.send("save_problems", index=0).download.count("not legal") == 70


def test_the_guess_is_shown_and_can_be_changed():
    page = library("1. c3-d4 *")
    assert page.view["reports"][0]["rules"][1][0]["label"] == "Russian draughts"
    page.send("reread", index=0, variant="brazilian").wait(1)
    assert [game["variant"] for game in page.stores["imported"].values()] == ["brazilian"]


def test_a_pasted_fen_is_a_position():
    assert [game["fen"] for game in library(" W:WK30:B1-2\n").stores["imported"].values()] == ["W:WK30:B1,2"]


def test_cancelling_an_import_leaves_the_library_as_it_was():
    page = library()
    before = dict(page.stores["imported"])
    page.send("paste", text=many(1500))
    while len(page.stores["imported"]) == len(before):
        page.tell("tick")
    assert 0 < page.send("scroll", row=0).view["chore"]["progress"] < 1
    assert " of " not in page.tell("tick").send("scroll", row=0).view["count"]
    assert page.send("cancel").wait(1).stores["imported"] == before


def test_an_import_that_was_cut_off_is_reported_once_and_can_be_finished():
    page = FakePage("#games").send("paste", text=many(500))
    while not page.stores.get("imported"):
        page.tell("tick")
    page = page.reload("#games")
    assert said(page).startswith("This file was not read to its end.")
    assert page.reload("#games").view["reports"] == []
    assert len(page.send("paste", text=many(500)).wait(1).stores["imported"]) == 500
    assert (len(page.view["reports"]), page.reload("#games").view["reports"]) == (1, [])


def test_version_1_of_the_note_of_an_import_opens():
    page = FakePage("#games", {"state": {"import": json.loads((STORED / "import-1.json").read_bytes())}})
    assert page.view["reports"][0]["name"] == "club.pdn"


def test_an_import_goes_on_in_a_hidden_tab():
    page = FakePage("#games").send("paste", text=PDN).tell("visibility", hidden=True).wait(1)
    assert len(page.stores["imported"]) == 3


def test_games_that_the_browser_did_not_store_are_not_called_imported():
    page = FakePage("#games")
    page.full = True
    page.send("paste", text=PDN).wait(1)
    assert (said(page), page.view["total"]) == (
        "3 games could not be saved: this browser’s storage is full or blocked.",
        0,
    )


@pytest.mark.parametrize(("data", "cause"), [(b"PK\3\4\0\0\0\x08", "not a text file"), (b"", "No games were found")])
def test_files_that_are_refused(data, cause):
    assert cause in said(upload(FakePage("#games"), data))


@pytest.mark.parametrize(("start", "size", "most"), [(b"[Event", LARGEST_FILE, 64), (BACKUP[:99], LARGEST_BACKUP, 256)])
def test_a_file_that_is_too_large_is_refused_at_its_first_piece(start, size, most):
    page = FakePage("#games").send("file", name="big", size=size + 1, offset=0, data=b64encode(start).decode())
    assert f"larger than {most} MB" in said(page)


def test_undo_brings_back_the_last_deletion_alone():
    page = library()
    before = dict(page.stores["imported"])
    page.send("delete", **(first := place(page.view["rows"][1])))
    assert (titles(page), len(page.stores["imported"])) == (["Müller – Ng", "Okoro – Müller"], 2)
    page.send("delete_found").press("Delete").wait(1)
    assert (page.view["deleted"], page.stores["imported"]) == (2, {})
    del before[first["key"]]
    assert page.send("undelete").wait(1).stores["imported"] == before


def test_deleting_a_game_takes_it_off_its_board():
    page = (
        FakePage(FRIEND)
        .click(11, 15)
        .go("#analyse")
        .click(9, 13)
        .go("#games")
        .send("delete_found")
        .press("Delete")
        .wait(1)
    )
    assert (page.go("#play").moves, page.go("#analyse").desk["tree"]) == ([], [])
    assert page.go("#games").send("undelete").wait(1).view["total"] == 2


def test_what_another_tab_has_done_shows_on_coming_back():
    page = library()
    other = page.reload("#games").send("delete_found").press("Delete").wait(1).send("paste", text=many(3)).wait(1)
    page.databases = other.databases
    assert titles(page.tell("visibility", hidden=False)) == ["Round 0", "Round 1", "Round 2"]


def test_a_game_that_cannot_be_read_is_left_alone_and_backed_up():
    stores = {"games": {"a": {"version": 99}}, "imported": {"b": "junk"}}
    page = FakePage("#games", stores)
    assert (page.view["unreadable"], page.stores) == (2, stores)
    assert [json.loads(line)["value"] for line in backup_of(page).splitlines()[1:]] == [{"version": 99}, "junk"]


def test_backup_version_1_restores_whole():
    page = upload(FakePage("#games"), BACKUP)
    assert (said(page), page.view["reports"][0]["problems"]) == (
        "3 games were restored. Your settings are as in the backup.",
        [],
    )
    assert sorted(titles(page)) == ["Müller – Ng", "Two players", "Untitled study"]
    assert page.settings["theme"] == "dark"
    assert page.go("#play").moves == ["11-15"]
    assert page.go("#analyse").desk["tree"][1] == {"comment": "Edinburgh"}
    assert page.stores["state"]["guide"]["done"] == {"board": 1}


def test_a_backup_holds_everything_and_restoring_twice_adds_nothing():
    page = upload(FakePage("#games"), BACKUP)
    fresh = upload(FakePage("#games"), backup_of(page))
    assert kept(fresh.stores) == kept(page.stores)
    assert (said(upload(fresh, BACKUP)), kept(fresh.stores)) == (
        "3 were already here. Your settings are as in the backup.",
        kept(page.stores),
    )


def test_restoring_merges_and_loses_no_move_on_either_side():
    here = FakePage(FRIEND).click(11, 15)
    first = backup_of(here)
    there = upload(FakePage("#games", seed=2), first).go("#play").click(22, 18)

    def games():
        return sorted(game["moves"] for game in here.stores["games"].values())

    upload(here, backup_of(there))
    assert (games(), here.go("#play").moves) == ([["11-15", "22-18"]], ["11-15", "22-18"])
    upload(here.go("#games"), first)
    assert games() == [["11-15", "22-18"]]
    here.go("#play").send("undo").click(23, 19).go("#games")
    for _ in range(2):
        upload(here, backup_of(there))
        assert games() == [["11-15", "22-18"], ["11-15", "23-19"]]


def test_restoring_keeps_the_settings_here_and_the_better_progress():
    guide = {"version": 1, "done": {"board": 0, "kings": 2}}
    page = FakePage("#games", {"state": {"guide": guide}}).tell("setting", name="theme", value="light")
    state = upload(page, BACKUP).stores["state"]
    assert (state["settings"]["theme"], state["guide"]["done"]) == ("light", {"board": 1, "kings": 2})


def test_restoring_joins_the_puzzles_solved_and_keeps_the_better_founded_rating():
    def progress(tries, solved, missed):
        return {
            "version": 1,
            "ratings": {"english": tries},
            "tries": tries,
            "solved": solved,
            "missed": missed,
            "daily": "",
        }

    there = FakePage("#games", {"state": {"puzzles": progress(9, ["a"], {"c": 12})}})
    here = upload(FakePage("#games", {"state": {"puzzles": progress(2, ["b"], {"a": 5})}}), backup_of(there))
    joined = PUZZLES.read(here.stores["state"]["puzzles"])
    assert (joined.of("english")[:3], joined.missed) == ((9, 9, ["a", "b"]), {"c": 12})


@pytest.mark.parametrize(
    ("data", "text", "problem"),
    [
        (BACKUP.replace(b'"version": 1', b'"version": 3', 1), "newer version", None),
        (b"".join(BACKUP.splitlines(keepends=True)[:3]), "2 games were restored", "cut short"),
        (BACKUP.replace(b'["11-15"]', b'["11-20"]', 1), "2 games were restored", "11-20 is not legal"),
        (BACKUP.decode().replace("\n", "\r\n").encode("utf-16"), "3 games were restored", None),
        (b"\xef\xbb\xbf" + BACKUP, "3 games were restored", None),
    ],
    ids=["newer", "cut short", "illegal move", "UTF-16", "byte-order mark"],
)
def test_backups_that_are_not_as_they_were_written(data, text, problem):
    page = upload(FakePage("#games"), data)
    assert text in said(page)
    assert [problem in each for each in page.view["reports"][0]["problems"]] == [True] * bool(problem)


def test_a_backups_state_that_is_no_record_is_reported_and_not_stored():
    page = upload(FakePage("#games"), (backup_header(1) + backup_line(Item("state", "later", [1]))).encode())
    assert len(page.view["reports"][0]["problems"]) == 1
    assert "later" not in page.stores.get("state", {})


JUNK = st.sampled_from([None, True, -1, 10**30, 1.5, float("nan"), "", "x", "\ud800", "=", [], [1], {}, {"a": 1}])


@pytest.mark.property
@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_backup_never_breaks_a_screen(data):
    lines = [json.loads(line) for line in BACKUP.splitlines()]
    line = data.draw(st.sampled_from(lines))
    part = data.draw(st.sampled_from([line, line.get("value", line), line.get("value", line)]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JUNK)
    text = "\n".join(map(json.dumps, lines)).encode()
    at = data.draw(st.integers(0, 2 * len(text)))
    page = upload(FakePage("#games"), text[:at] + data.draw(st.binary(max_size=2)) + text[at:])
    assert said(page)
    json.dumps(page.stores, allow_nan=False)
    for row in page.view["rows"]:
        for action in ("details", "share", "open"):
            page.go("#games").send(action, **place(row))
    assert page.go("#games").send("export").wait(1).download is not None
    for address in ("#play", "#analyse", "#learn"):
        assert page.reload(address).view


@pytest.mark.parametrize("way", ["link", "backup", "import"])
def test_a_game_from_a_newer_version_is_not_written_over(way):
    old = library().go(FRIEND).click(11, 15)
    link = next(each["address"] for each in old.send("share").view["dialog"]["links"] if each["name"] == "to_play")
    backup = old.go("#games").send("back_up").wait(1).download.encode()
    newer = {store: {key: {"version": 99} for key in old.stores[store]} for store in ("games", "imported")}
    page = FakePage(link if way == "link" else "#games", newer)
    if way == "link":
        assert page.click(23, 19).moves == ["11-15", "23-19"]
    else:
        upload(page, backup if way == "backup" else PDN.encode())
    for store, values in newer.items():
        assert {key: page.stores[store][key] for key in values} == values


def test_search_finds_every_word_that_a_row_shows():
    page = FakePage("#play?opponent=friend").click(11, 15)
    page.go("#" + page.send("share").view["dialog"]["links"][0]["address"][1:])
    page.go("#play?opponent=2&variant=russian").click(22, 18).resign()
    page.go("#analyse?rules=flying_kings").click(11, 15)
    page.go("#games").send("paste", text='[Black "Ng"][Date "1999.??.??"] 11-15 1-0 32-28 * W:W22:B1').wait(1)
    rows = page.view["rows"]
    assert len(rows) == 6
    for row in rows:
        shown = " ".join(row[part] for part in ("title", "about", "facts", "verdict"))
        for words in [shown, *shown.split()]:
            assert row in page.send("search", name="words", value=words).view["rows"], words
    assert len(page.send("search", name="words", value="you lost").view["rows"]) == 1


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Bjørn", "bjorn"),
        ("Wałęsa", "WALESA"),
        ("Kjær", "kjaer"),
        ("Weiß", "weiss"),
        ("Đurić", "duric"),
        ("O’Neil", "o'neil"),
    ],
)
def test_search_folds_letters(name, typed):
    page = FakePage("#games").send("paste", text=f'[Black "{name}"] 11-15 * [Black "Other"] 11-15 *').wait(1)
    for words in (name, typed):
        assert page.send("search", name="words", value=words).view["count"] == "1 of 2"
