"""A guide as HTML: its words, and a still diagram for each lesson."""

import re
from collections.abc import Sequence
from html import escape

from crownhead.app.learn.diagrams import diagram, shared_squares
from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.lessons import Chapter, Lesson, words_of
from crownhead.game import Game
from crownhead.links.games import VERSION
from crownhead.notation.move_text import read_path
from crownhead.rules.variants import Rules
from crownhead.text import language, say

WHOLE = "all"  # in place of a lesson's name, the address of the guide on one page
_MOVE = re.compile(r"\b[a-h]?\d+-[a-h]?\d+\b")  # it must not break at its hyphen


def edition_of(rules: Rules) -> str:
    """Which page a reader needs. js/screens/learn/page.js makes the same name."""
    return f"{language()}/{rules.variant}"


def page_html(chapters: Sequence[Chapter], rules: Rules) -> str:
    lead = escape(words_of(rules).say("lead"))
    return (
        f"{shared_squares(lesson.rules for chapter in chapters for lesson in chapter.lessons)}"
        f'<header><h2>{say("learn.title")}</h2><div id="guide-game"></div><p class="guide-lead">{lead}</p></header>'
        '<div id="guide-progress"></div>'
        f'<nav aria-label="{say("learn.contents")}"><ol>{"".join(map(_contents, chapters))}</ol></nav>'
        '<div id="guide-course"></div>'
        f'<a class="button whole" href="#learn/{WHOLE}">{say("learn.whole")}</a><div id="guide-bar"></div>'
        f"{''.join(map(_chapter, chapters))}"
    )


def _prose(text: str) -> str:
    """Paragraphs, lists of lines that start with "- ", **bold** words and [links](#learn/name)."""
    marked = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escape(text.strip()), flags=re.DOTALL)
    marked = _MOVE.sub(r'<span class="unbroken">\g<0></span>', marked)
    marked = re.sub(r"\[([^]]+)\]\((#[^)]+)\)", r'<a href="\2">\1</a>', marked)
    blocks = []
    for block in filter(None, marked.split("\n\n")):
        items = "".join(f"<li>{item}</li>" for item in block.removeprefix("- ").split("\n- "))
        blocks.append(f"<ul>{items}</ul>" if block.startswith("- ") else f"<p>{block}</p>")
    return "".join(blocks).replace("\n", " ")


def _link(lesson: Lesson) -> str:
    return f'<a href="#learn/{lesson.name}">{escape(lesson.title)}</a>'


def _contents(chapter: Chapter) -> str:
    lessons = "".join(f"<li>{_link(lesson)}</li>" for lesson in chapter.lessons)
    return f"<li><h3>{escape(chapter.title)}</h3>{_prose(chapter.text)}<ol>{lessons}</ol></li>"


def _chapter(chapter: Chapter) -> str:
    return (
        f'<section id="learn/{chapter.name}" class="chapter">'
        f"<h3>{escape(chapter.title)}</h3>{_prose(chapter.text)}{''.join(map(_lesson, chapter.lessons))}"
        f'<a class="to-contents" href="#learn">{say("learn.to_contents")}</a></section>'
    )


def _lesson(lesson: Lesson) -> str:
    explains = f' data-explains="{" ".join(lesson.explains)}"' if lesson.explains else ""
    return (
        f'<section id="learn/{lesson.name}" class="lesson"{explains}>'
        f'<div class="lesson-text"><h4>{escape(lesson.title)}</h4>{_prose(lesson.text)}</div>'
        f"{_board(lesson)}{_play_button(lesson)}</section>"
    )


def _board(lesson: Lesson) -> str:
    if drill := lesson.drill:
        return _stand_in(drill.ask, diagram(lesson.rules, drill.start().position, []), "")
    if not lesson.tasks:
        return _picture(lesson)
    task = lesson.tasks[0]
    line = lines_of(task)[0]
    picture = diagram(lesson.rules, task.start().position, [line.moves[0].path], numbers=lesson.numbers)
    return _stand_in(task.ask, picture, f'<p class="answer">{escape(line.said)}</p>')


def _stand_in(ask: str, picture: str, answer: str) -> str:
    """It waits for the live board. The stylesheet shows its answer only on paper, or where there is no script."""
    return (
        f'<div class="task still">{picture}<div class="reply"><div class="ask">{escape(ask)}</div>'
        f'{answer}<p class="loading">{say("learn.loading")}</p></div></div>'
        '<div class="task live"></div>'
    )


def _picture(lesson: Lesson) -> str:
    if not (picture := lesson.diagram):
        return ""
    game = Game(lesson.rules, picture.fen)
    arrows = [game.copy().play(move).path for move in picture.arrows]
    barred = [read_path(move, lesson.rules)[-2:] for move in picture.barred]
    return diagram(lesson.rules, game.position, arrows, barred)


def _play_button(lesson: Lesson) -> str:
    if not (button := lesson.play):
        return ""
    rules = lesson.rules
    values = {"v": VERSION, "variant": rules.variant, "rules": ",".join(rules.house_rules), "opponent": button.level}
    query = "&amp;".join(f"{name}={value}" for name, value in values.items() if value)
    return f'<a class="button start-game" href="#play?{query}">{escape(button.label)}</a>'
