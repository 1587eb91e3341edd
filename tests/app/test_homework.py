"""A teacher sets puzzles or a lesson: its link, its worksheet and its poster."""

import re

import pytest

from crownhead import Rules
from crownhead.coach.course.lessons import chapters
from crownhead.coach.course.syllabus import lessons
from crownhead.coach.exercises.puzzles import linked_puzzle
from crownhead.links.games import read_query
from crownhead.links.homework import LONGEST_SMALL_CODE, read_puzzles_link
from fake_page import FakePage
from library import many
from practice import imported, play, solution


def planning(variant="english", **choices):
    page = FakePage(f"#practise?variant={variant}").wait(1).send("homework").wait(1)
    for name, value in choices.items():
        page.send("plan", name=name, value=value)
    return page


def link_of(page):
    return page.view["homework"]["link"]["address"]


def puzzles_in(link):
    homework = read_puzzles_link(read_query(link.partition("?")[2]))
    return [linked_puzzle(key, homework.variant) for key in homework.keys]


def printed(page, **fields):
    """On another device, since the address must be enough."""
    return FakePage(page.send("worksheet", **fields).reply["go"]).wait(30).view


def test_the_puzzles_are_of_the_theme_and_difficulty_and_get_harder():
    page = planning("russian", theme="sieve", difficulty="medium", count="12")
    puzzles = puzzles_in(link_of(page))
    ratings = [puzzle.rating for puzzle in puzzles]
    assert (len(set(puzzles)), {puzzle.shot for puzzle in puzzles}) == (12, {"sieve"})
    assert 820 <= ratings[0] < ratings[-1] < 1070
    assert ratings == sorted(ratings)
    assert puzzles_in(link_of(page.wait(1))) == puzzles != puzzles_in(link_of(page.send("others")))


def test_only_what_there_is_can_be_chosen():
    form = planning("international", difficulty="easy", count="24", theme="raphael").view["homework"]
    offered = {name: [each["value"] for each in form["options"][name]] for name in ("difficulty", "count")}
    assert offered == {"difficulty": ["any", "hard"], "count": ["6", "12"]}
    assert (form["values"]["difficulty"], form["values"]["count"]) == ("any", "6")


def test_a_pupil_of_another_game_solves_them_and_has_a_result_to_send():
    link = link_of(planning("international", theme="royal"))
    pupil = FakePage(link).wait(1)
    for number in range(6):
        if number == 3:
            pupil = pupil.reload("#exercise").wait(1)
        play(pupil, *map(str, solution(pupil)[::2]))
        assert "The idea is called “Coup royal”." in pupil.view["card"]["text"]
        pupil.send("next")
    assert pupil.view["result"] == "Coup royal: 6 of 6 right at the first try."
    assert pupil.shell.host.my_game == Rules()
    assert pupil.go(link).wait(1).view["dialog"]["kind"] == "question"  # it may be the next pupil
    assert [row["name"] for row in pupil.go("#practise").wait(1).view["sets"]] == ["Coup royal"]


def test_a_link_that_is_cut_anywhere_or_altered_is_refused():
    link = link_of(planning(theme="slip"))
    page = FakePage("#exercise")
    for bad in *(link[:end] for end in range(len("#exercise?v"), len(link))), link.replace("english", "chess"):
        assert page.go(bad).wait(0).view["board"] is None, bad
    assert "no puzzle called “00000000”" in page.go(f"{link[:-8]}00000000").view["card"]["text"]
    assert page.go(link.replace("slip", "<b>&difficulty=x")).view["place"] == "Puzzles · 1 of 6"


def test_the_worksheet_has_the_links_puzzles_their_answers_and_its_code():
    page = planning("international", theme="two_for_one", difficulty="easy", count="18")
    sheet, puzzles = printed(page), puzzles_in(link_of(page))
    assert (sheet["name"], list(map(len, sheet["pages"])), sheet["link"]) == (
        "Two for one · Easy",
        [6] * 3,
        link_of(page),
    )
    for item, puzzle in zip((item for items in sheet["pages"] for item in items), puzzles, strict=True):
        answer = item["answer"].split(", ")
        assert list(map(puzzle.game().play, answer)) == list(map(puzzle.game().play, puzzle.moves))
    assert len(link_of(page.send("plan", name="count", value="24"))) <= LONGEST_SMALL_CODE


@pytest.mark.parametrize(
    ("kind", "lesson", "screen"), [("guide", "two-for-one", "learn"), ("lesson", "sieve", "course")]
)
def test_a_lesson_is_set_by_link_worksheet_or_poster(kind, lesson, screen):
    page = planning("russian", kind=kind, lesson=lesson)
    assert FakePage(link_of(page)).wait(1).screen == screen
    sheet, poster = printed(page), printed(page, poster=True)
    assert (sheet["link"], poster["link"], poster["pages"]) == (link_of(page), link_of(page), [])
    items = [item for items in sheet["pages"] for item in items]
    assert sheet["text"]
    assert {item["game"] for item in items} == {"Russian draughts"}
    assert [bool(item["answer"]) for item in items] == [item["number"] > 0 for item in items]


def test_every_lesson_is_on_offer_and_each_of_the_guides_has_a_worksheet():
    rules, page = Rules("international"), planning("international", kind="lesson")
    assert [each["value"] for each in page.view["homework"]["options"]["lesson"]] == [
        each.name for each in lessons(rules)
    ]
    for lesson in (each for chapter in chapters(rules) for each in chapter.lessons if not each.drill):
        sheet = page.go(f"#worksheet?v=1&variant=international&guide={lesson.name}").wait(1).view
        assert (sheet["name"], sheet["fault"], len(sheet["pages"])) == (lesson.title, "", 1)
        assert not any(mark in " ".join(sheet["text"]) for mark in ("**", "](#"))
        words = " ".join([*sheet["text"], *(item["task"] for item in sheet["pages"][0])])
        assert not re.search(r"\b([Tt]ap|drag|gold ring|Settings)\b", words)
        assert all(item["answer"] for item in sheet["pages"][0] if item["number"])


@pytest.mark.parametrize("name", ["safe_move", "opening_traps", "two_kings"])
def test_each_kind_of_task_in_the_course_has_an_answer_on_paper(name):
    pages = FakePage(f"#worksheet?v=1&variant=english&lesson={name}").wait(60).view["pages"]
    example, *tasks = (item for items in pages for item in items)
    assert (example["number"], len(example["board"]["routes"]), len(tasks) >= 5) == (0, 1, True)
    assert all(re.search(r"\d[-x]\d", task["answer"]) for task in tasks)


@pytest.mark.parametrize("query", ["guide=nothing", "lesson=royal", "poster=1&lesson=royal"])
def test_a_lesson_that_the_game_lacks_is_refused(query):
    sheet = FakePage(f"#worksheet?v=1&variant=english&{query}").wait(1).view
    assert ("This game has no lesson called" in sheet["fault"], sheet["pages"], sheet["link"]) == (True, [], "")


@pytest.mark.parametrize(("games", "fault"), [(2, ""), (300, "That is too much for one QR code. Choose fewer.")])
def test_a_teachers_own_set_has_a_poster_if_it_fits_a_code(games, fault):
    page = imported(many(games)).send("practise_report", index=0).wait(1)
    link, poster = page.view["dialog"]["links"][0]["address"], printed(page, poster=True)
    assert (poster["fault"], poster["link"]) == (fault, "" if fault else link)


def test_a_square_that_a_lessons_words_call_marked_is_marked_on_paper():
    sheet = FakePage("#worksheet?v=1&variant=english&lesson=paynes_draw").wait(0).view
    assert "marked square" in sheet["text"][0]
    assert sheet["pages"][0][0]["board"]["pointed"]
