"""The analysis screen's view."""

from typing import NamedTuple, TypedDict

from crownhead.app.analyse.editor import EditorView
from crownhead.app.analyse.explorer import ExplorerView
from crownhead.app.analyse.forms import FormView, result_label
from crownhead.app.analyse.opinion import EngineView, Opinion
from crownhead.app.analyse.tree_view import Part, TreeView
from crownhead.app.board.session import BoardSession
from crownhead.app.board.view import BoardView
from crownhead.app.headline import headline
from crownhead.app.host import Host
from crownhead.app.protocol import Button, Option, button
from crownhead.app.share import RefusedLink, ShareView
from crownhead.app.storage import Storage
from crownhead.app.wording import GameSwitch, game_switch, opening_label, openings_label, option, outcome_text
from crownhead.game import Game
from crownhead.pdn.shapes import COLOURS, shapes_of
from crownhead.rules.position import Side
from crownhead.store.stored import STUDIES
from crownhead.store.study import Study
from crownhead.text import say


class StudyView(TypedDict):
    board: BoardView
    bottom: Side
    title: str
    about: str
    game: GameSwitch
    status: str
    fault: bool
    opening: str
    engine: EngineView | None
    tree: list[Part]
    node: int  # the one on show
    result: str
    explorer: ExplorerView | None  # on its tab
    saved: str | Button
    to_review: str  # the name of the button
    can_go_on: bool
    can_undo: bool
    can_play: bool
    pen: str  # the colour in hand, while drawing
    pens: list[Option]
    to_openings: str  # the words of a link to them, at the start of the player's own game


class AnalyseView(TypedDict):
    desk: StudyView | EditorView
    dialog: FormView | ShareView | RefusedLink | None
    buttons: list[Button]  # the form's, with the one that completes it last


class Desk(NamedTuple):
    """All that is shown with a study."""

    study: Study
    tree: TreeView
    board: BoardSession
    game: Game  # as the engine sees it
    opinion: Opinion
    pen: str
    explorer: ExplorerView | None


def study_view(host: Host, desk: Desk, remark: str) -> StudyView:
    study, rules, entry, game = desk.study, desk.game.rules, desk.board.entry, desk.board.game
    title, about = headline(study.record.tags, rules)
    board = desk.board.view(study.bottom)
    board["shapes"], board["drawing"] = shapes_of(study.node.comment, rules), bool(desk.pen)
    if desk.pen:
        board["destinations"] = {}
    elif not (entry.path or board["shapes"]):
        board["advice"] = [found.move.path for found in desk.opinion.lines]
    return {
        "board": board,
        "bottom": study.bottom,
        "title": title or say("games.untitled_study" if study.key else "analyse.title"),
        "about": about,
        "game": game_switch(rules),
        "status": remark
        or (desk.pen and say("analyse.drawing"))
        or entry.text
        or outcome_text(game)
        or say("play.turn", side=game.turn),
        "fault": bool(remark or entry.refusal),
        "opening": opening_label(game),
        "engine": desk.opinion.view() if host.settings["analysis_engine"] else None,
        "tree": desk.tree.parts(),
        "node": study.numbers[study.node],
        "result": result_label(study.record.result, rules),
        "explorer": desk.explorer,
        "saved": _saved(host.storage, study),
        "to_review": say("review.review_variation" if study.in_variation else "review.review_game"),
        "can_go_on": bool(study.node.children),
        "can_undo": study.can_undo,
        "can_play": not desk.game.outcome,
        "pen": desk.pen,
        "pens": [option(colour, say(f"analyse.colour.{colour}")) for colour in COLOURS.values()],
        "to_openings": openings_label(rules) if rules == host.my_game and game.position == rules.start else "",
    }


def _saved(storage: Storage, study: Study) -> str | Button:
    record, key = study.record, study.key
    if key and storage.is_saved(STUDIES, key):
        return say("analyse.saved")
    if key:
        return say("analyse.not_saved") if storage.failing else ""
    has_content = record.root.children or record.root.position != record.rules.start
    return button(say("analyse.save"), "save", "link") if has_content else ""
