"""What the build makes ahead of time, so that the page has something to show before Python is up."""

import json
from typing import TypedDict

from crownhead.app.host import Host
from crownhead.app.shell import Shell
from crownhead.packs import name_of
from crownhead.rules.variants import VARIANTS
from crownhead.store.settings import Settings, suggested_game
from crownhead.text import COURSE, ENGLISH, area_of, page_words, say, speaking
from sitebuild.guide import guide_html
from sitebuild.translations import areas, offered_languages


class LanguagePack(TypedDict):
    """All that the page downloads for a language."""

    shown: tuple[str, object, Settings]  # the first view
    words: dict[str, str]  # the page's share of the catalogue
    areas: dict[str, dict[str, str]]  # the whole catalogue, to hand on to Python


class Language(TypedDict):
    name: str
    title: str
    pack: LanguagePack | None  # English is in the page itself


def fragments() -> dict[str, str]:
    """HTML by name, for index.html. Each replaces the comment <!--name-->."""
    pack = _pack(ENGLISH)
    first = json.dumps({"shown": pack["shown"], "words": pack["words"]}, separators=(",", ":")).replace("<", "\\u003c")
    return {"first-view": f'<script type="application/json" id="first-view">{first}</script>', "guide": guide_html()}


def site_languages() -> dict[str, Language]:
    return {tag: _language(tag) for tag in offered_languages()}


def first_weights() -> dict[str, str]:
    """The download that the first game needs, by the language without its region."""
    games = {tag: VARIANTS[suggested_game([tag])] for tag in offered_languages()}
    return {tag.partition("-")[0]: name_of(rules, "weights.bin") for tag, rules in games.items()}


def _language(tag: str) -> Language:
    with speaking(tag):
        return Language(name=say("language.name"), title=say("page.title"), pack=None if tag == ENGLISH else _pack(tag))


def _pack(tag: str) -> LanguagePack:
    with speaking(tag):
        hello = {"type": "hello", "state": {}, "address": "", "hidden": False, "locales": [tag]}
        reply = Shell(Host(seed=0)).handle(hello)
        return LanguagePack(
            shown=reply["shown"],
            words=page_words(),
            areas={area: area_of(tag, area) for area in areas(tag) if area not in ("cli", COURSE)},
        )
