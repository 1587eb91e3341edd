"""Several players on one device: nothing of one's is lost, or ends up as another's."""

import json
from pathlib import Path

import pytest

from crownhead.text import ENGLISH, say, speaking, use_language
from fake_page import FakePage, copied
from far_page import Network
from household import act, add, asked, family, games_by_name, key_of, names, reply, restarted, switch
from library import backup_of, link, many, said, send_file, upload

STORED = Path(__file__).parents[1] / "data" / "stored"
ANNAS, BENS = [["11-15"]], [["9-13"]]


def two_who_have_played():
    """In Ben's tab."""
    return switch(family("Ben"), "Ben").new_game(opponent="friend").click(9, 13)


def test_someone_who_plays_alone_has_one_database_and_the_same_backup_as_ever():
    page = FakePage().click(11, 15)
    header, line = map(json.loads, backup_of(page).splitlines()[:2])
    upload(page, backup_of(page))
    assert (header.keys(), header["version"]) == ({"format", "version", "items"}, 1)
    assert line.keys() == {"store", "key", "value"}
    assert (list(page.databases), names(page), asked(page)) == (["first"], [], {})


def test_what_was_stored_is_the_first_players_untouched():
    page = FakePage("", json.loads((STORED / "database-1.json").read_bytes())).wait(1)
    before = copied(page.stores)
    assert names(add(page, "Anna", "Ben")) == ["Anna", "Ben"]
    ben = page.new_tab(player=key_of(page, "Ben")).click(9, 13)
    assert (ben.moves, page.stores) == (["9-13"], before)


def test_each_has_their_own_games_and_settings_and_a_new_one_starts_in_the_familys_game():
    anna = family("Ben").tell("setting", name="theme", value="dark").send("game", variant="russian")
    cleo = switch(add(anna, "Cleo"), "Cleo")
    assert (cleo.settings["variant"], cleo.settings["theme"], cleo.moves) == ("russian", "auto", [])
    assert cleo.go("#games").view["total"] == 0
    assert switch(cleo, "Anna").settings["theme"] == "dark"


def test_two_tabs_with_two_players_do_not_follow_each_other():
    anna = family("Ben")
    ben = anna.new_tab(player=key_of(anna, "Ben")).new_game(opponent="friend").click(9, 13)
    anna.click(22, 18)
    act(act(ben, "rename", key="first"), "named", names=["Ann"])
    assert (anna.moves, ben.moves) == (["11-15", "22-18"], ["9-13"])
    assert games_by_name(anna) == {"Ann": [["11-15", "22-18"]], "Ben": BENS}


def test_a_switch_stops_the_clock_and_the_game_is_there_afterwards():
    anna = family("Ben").new_game(opponent="friend", clock="1+1").click(11, 15, 22, 18).wait(19.5)
    anna = switch(switch(anna, "Ben").wait(100), "Anna")
    assert anna.moves == ["11-15", "22-18"]
    assert [anna.view[place]["clock"] for place in ("top", "bottom")] == ["1:01", "0:41"]


def test_a_switch_waits_for_the_last_move_to_be_stored_and_is_refused_if_it_cannot_be():
    anna = family("Ben")
    anna.full = True
    act(anna.click(22, 18), "switch", key=key_of(anna, "Ben"))
    assert (anna.switch, asked(anna)["fault"]) == (None, say("players.unsaved"))
    anna.full = False
    assert games_by_name(switch(anna.wait(4), "Ben"))["Anna"] == [["11-15", "22-18"]]


def test_a_switch_does_not_cut_off_an_import():
    anna = send_file(family("Ben").go("#games"), many(3).encode())
    anna.slow = True
    act(anna, "switch", key=key_of(anna, "Ben"))
    assert (anna.switch, asked(anna)["fault"]) == (None, say("players.busy"))


@pytest.mark.parametrize(
    ("typed", "fault"),
    [(["Anna", " \u200b "], "Type a name"), (["Zoë", " ZOE\u0308"], "Another player is called")],
)
def test_a_name_that_is_blank_or_taken_is_refused(typed, fault):
    page = add(FakePage(), *typed)
    assert asked(page)["fault"].startswith(fault)
    assert "players" not in page.databases


def test_a_name_is_tidied_and_stays_text():
    page = add(FakePage(), "  <b>{{name}}</b> ", "x" * 99)
    assert names(page) == ["<b>{{name}}</b>", "x" * 24]
    assert asked(act(page, "remove", key="first"))["title"] == "Remove <b>{{name}}</b>?"


def test_no_player_is_added_where_nothing_can_be_stored():
    page = add(FakePage(blocked=True), "Anna", "Ben")
    assert (names(page), asked(page)["fault"]) == ([], say("players.cannot_store"))


def test_a_player_who_could_not_be_stored_is_not_switched_to():
    page = FakePage()
    page.full = True
    act(add(page, "Anna", "Ben"), "switch", key=key_of(page, "Ben"))
    assert (page.switch, asked(page)["fault"]) == (None, say("players.cannot_store"))


def test_two_tabs_that_each_add_a_player_keep_both():
    one = FakePage()
    other = act(one.new_tab(), "add")
    add(one, "Anna", "Ben")
    assert names(act(other, "named", names=["Annie", "Cleo"])) == names(one) == ["Anna", "Ben", "Cleo"]


def test_removing_asks_first_and_erases_only_that_player_even_in_their_own_tab():
    ben = two_who_have_played()
    anna = ben.new_tab()
    act(act(ben, "remove", key="first"), "close", kind="question")
    assert games_by_name(ben) == {"Anna": ANNAS, "Ben": BENS}
    reply(act(ben, "remove", key="first"), "Remove")
    assert (ben.databases["first"], names(ben)) == ({}, [])
    assert restarted(anna).moves == ben.moves == ["9-13"]
    assert restarted(ben.new_tab()).moves == ["9-13"]  # a tab that does not know who played last


def test_players_can_remove_themselves():
    ben = two_who_have_played()
    anna = restarted(reply(act(ben, "remove", key=ben.player), "Remove"))
    assert (anna.moves, names(anna), anna.databases[ben.player]) == (["11-15"], [], {})


def test_after_the_browser_has_erased_everything_a_tab_starts_as_a_first_visit():
    page = restarted(FakePage(player="player-1234"))
    assert (page.player, page.moves, names(page)) == ("first", [], [])


def test_a_damaged_list_costs_only_a_name():
    ben = two_who_have_played()
    ben.databases["players"]["state"][f"players/{ben.player}"] = "?"
    assert games_by_name(ben.reload()) == {"Anna": ANNAS, "Player 2": BENS}


def test_deleting_every_game_spares_the_other_players():
    ben = two_who_have_played().go("#games").send("delete_found").press("Delete").wait(1)
    assert games_by_name(ben) == {"Anna": ANNAS, "Ben": []}


# Links


def test_a_friends_move_goes_to_the_player_whose_game_it_is():
    anna = family("Ben")
    sent = link(anna)
    anna.send("link_sent", game=anna.controller.played.key)
    answer = link(FakePage(sent).click(22, 18))
    ben = switch(anna, "Ben").go(answer).wait(1)
    assert asked(ben)["text"] == "Anna already has this game."
    anna = restarted(reply(ben, "Anna")).wait(1)
    assert games_by_name(anna) == {"Anna": [["11-15", "22-18"]], "Ben": []}
    assert asked(anna.go(answer).wait(1)) == {}


def test_a_distant_game_waits_for_its_player_and_its_link_leads_to_them():
    anna, friend = Network().pair()
    sent = friend.link()
    ben_key = key_of(add(anna, "Anna", "Ben"), "Ben")
    act(anna.click(11, 15), "switch", key=ben_key).wait(4)
    ben = anna.close().new_tab(sent, player=ben_key).wait(1)
    assert friend.moves == ["11-15"]
    friend.click(22, 18)
    assert (asked(ben)["text"], ben.orders) == ("Anna already has this game.", [])
    anna = restarted(reply(ben, "Anna")).wait(1)
    assert (anna.moves, games_by_name(anna)["Ben"]) == (["11-15", "22-18"], [])


def test_homework_waits_to_be_told_whose_it_is():
    teacher = upload(FakePage("#games"), many(2).encode()).send("practise_report", index=0).wait(1)
    homework = teacher.view["dialog"]["links"][0]["address"]
    anna = family("Ben").go(homework).wait(1)
    assert act(anna, "close", kind="choice").reply["go"] == "#play"
    ben = restarted(reply(anna.go(homework).wait(1), "Ben")).wait(1)
    assert (ben.screen, asked(ben)) == ("exercise", {})
    assert ("sets" in ben.stores["state"], "sets" in anna.stores["state"]) == (True, False)


def test_a_lesson_is_asked_about_only_when_its_link_comes_from_outside():
    anna = family("Ben")
    assert asked(anna.go("#learn/jumping").wait(1)) == asked(anna.reload("#learn/jumping").wait(1)) == {}
    assert reply(anna.new_tab("#learn/jumping", arrival="new_tab").wait(1), "Anna").screen == "learn"


# Backups


def test_a_backup_takes_everyone_to_a_new_device_and_back_with_no_question():
    ben = two_who_have_played().tell("setting", name="theme", value="dark")
    anna = upload(FakePage("#games", home_screen="here"), backup_of(ben))
    assert games_by_name(anna) == {"Anna": ANNAS, "Ben": BENS}
    assert said(anna).startswith("2 games were restored. Restored for: Anna, Ben.")
    assert anna.settings["theme"] == "auto"
    there = switch(act(act(anna, "rename", key=key_of(anna, "Ben")), "named", names=["Benny"]), "Benny")
    assert there.settings["theme"] == "dark"
    upload(ben, backup_of(there.click(22, 18)))
    assert games_by_name(ben) == {"Anna": ANNAS, "Ben": [["9-13", "22-18"]]}


def test_the_stored_example_of_a_backup_of_several_opens():
    page = upload(FakePage("#games"), (STORED / "backup-2.jsonl").read_bytes())
    assert games_by_name(page) == {"Anna": ANNAS, "Ben": BENS}


def test_a_backup_brings_back_a_player_who_was_removed():
    ben = two_who_have_played()
    backup = backup_of(ben)
    reply(act(ben, "remove", key="first"), "Remove")
    assert games_by_name(upload(ben, backup)) == {"Anna": ANNAS, "Ben": BENS}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Ben", {"Ben": [["12-16"], *BENS], "Anna": ANNAS}),
        ("Someone else", {"Player 1": [["12-16"]], "Anna": ANNAS, "Ben": BENS}),
    ],
)
def test_it_asks_who_has_been_playing_alone_on_the_other_device(answer, expected):
    page = FakePage(seed=5).new_game(opponent="friend").click(12, 16).go("#games")
    assert games_by_name(reply(upload(page, backup_of(two_who_have_played())), answer)) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("Yes, join their games", {"ben": BENS}), ("No, keep them apart", {"ben": [], "Ben 2": BENS})],
)
def test_it_asks_once_about_a_namesake(answer, expected):
    page, backup = add(FakePage("#games", seed=5), "Cleo", "ben"), backup_of(two_who_have_played())
    expected |= {"Cleo": [], "Anna": ANNAS}
    assert games_by_name(reply(upload(page, backup), answer)) == expected
    assert (games_by_name(upload(page, backup)), asked(page)) == (expected, {})


def test_it_asks_whose_an_old_backup_is_and_does_nothing_without_an_answer():
    backup, anna = (STORED / "backup-1.jsonl").read_bytes(), family("Ben").go("#games")
    alone = upload(FakePage("#games"), backup)
    act(upload(anna, backup), "close", kind="choice").wait(1)
    assert (said(anna), games_by_name(anna)) == ("Nothing was restored.", {"Anna": ANNAS, "Ben": []})
    ben = switch(reply(upload(anna, backup), "Ben"), "Ben").go("#games")
    assert (ben.view["rows"], games_by_name(ben)["Anna"]) == (alone.view["rows"], ANNAS)


def test_a_line_whose_player_is_damaged_goes_to_nobody():
    header, *lines = map(json.loads, backup_of(two_who_have_played()).splitlines())
    next(line for line in lines if line["store"] == "games").pop("player")
    page = upload(FakePage("#games"), "\n".join(map(json.dumps, [header, *lines])).encode())
    assert games_by_name(page) == {"Anna": [], "Ben": BENS}
    assert page.view["reports"][0]["problems"] == ["Line 2: Its “player” is missing or damaged."]


def test_a_restore_that_cannot_store_the_players_says_so():
    page = FakePage("#games")
    page.full = True
    assert said(upload(page, backup_of(two_who_have_played()))) == say("players.cannot_store")


@pytest.mark.parametrize("damage", [b"", b'?\n{"store":"games","key":"a","value":1}\n', None])
def test_a_restores_report_follows_the_language_that_it_brings(damage):
    backup = backup_of(FakePage().click(11, 15).tell("setting", name="language", value="ru"))
    backup = backup[:40] if damage is None else backup + damage
    with speaking("ru"):
        expected = upload(FakePage("#games"), backup).view["reports"]
    try:
        assert upload(FakePage("#games"), backup).tell("language", tag="ru").view["reports"] == expected
    finally:
        use_language(ENGLISH)
