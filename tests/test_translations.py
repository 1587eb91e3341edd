"""Each translation answers the English catalogue: its keys, placeholders, plural forms and links."""

import re
from functools import cache

import pytest

from crownhead import Side
from crownhead.text import ENGLISH, languages, page_words, say, speaking
from sitebuild.translations import catalogue, missing, offered_languages, stems
from text_uses import ANY, all_uses, sources

TRANSLATIONS = [tag for tag in languages() if tag != ENGLISH]
SIDES = {"side", "other", "winner", "loser"}  # a form for each side may spell these out
FAR_ROW = {
    "es": "última fila",
    "pt-BR": "última fileira",
    "ru": r"последн\w+ ряд",
    "nl": "damlijn",
    "fr": "dernière rangée",
    "it": "ultima (fila|riga)",
}


def placeholders(entry):
    return set(re.findall(r"\{\{(.*?)\}\}", entry)) - {"count", "count, number"}


def markup(entry):
    return sorted(re.findall(r"\]\(#[^)]*\)|\*\*|\n\n|(?m:^- )", entry))


def faults(english, entries, with_side):
    """`with_side` says whether an entry is always told which side it is about."""
    originals = {stem: english[key] for key, stem in stems(english).items()}
    found = []
    for key, stem in stems(entries).items():
        entry = entries[key]
        if stem not in originals:
            found.append(f"{key}: not in English")
            continue
        original = english.get(key, originals[stem])
        side = re.match(r"_(dark|light)", key.removeprefix(stem))
        if side and key not in english:
            twin = key.replace(side[0], "_light" if side[1] == "dark" else "_dark")
            if twin not in entries or not with_side(stem):
                found.append(f"{key}: needs both sides, and a sentence that is given one")
        wanted, used = placeholders(original), placeholders(entry)
        if used - wanted or wanted - used - (SIDES if side else set()):
            found.append(f"{key}: placeholders")
        # A plural entry is always given the count, and each form may show it or not.
        if ("{{count" in original) != ("{{count" in entry) and f"{stem}_other" not in english:
            found.append(f"{key}: count")
        if markup(entry) != markup(original):
            found.append(f"{key}: links, bold type or paragraphs")
    return found


@cache
def said_without_a_side():
    """The page cannot choose a form by side, and nor can a call that gives none."""
    uses = [use for use in all_uses(sources()) if use.values is not None]
    keys = (key for use in uses if ".js:" in use.where or "side" not in use.values for key in use.keys)
    return {key for key in keys if ANY not in key}


@pytest.mark.parametrize("tag", TRANSLATIONS)
def test_keys_placeholders_and_links_are_those_of_english(tag):
    assert faults(catalogue(ENGLISH), catalogue(tag), lambda key: key not in said_without_a_side()) == []


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ({"a.c": "?"}, "a.c: not in English"),
        ({"a.b": "{{side}} {{mvoe}} **!**"}, "a.b: placeholders"),
        ({"a.b": "{{move}} **!**"}, "a.b: placeholders"),
        ({"a.b": "{{side}} {{move}} {{count}} **!**"}, "a.b: count"),
        ({"a.b": "{{side}} {{move}} !"}, "a.b: links"),
        ({"a.b_dark": "{{move}} **!**"}, "a.b_dark: needs both sides"),
    ],
)
def test_each_kind_of_fault_is_found(entries, fault):
    [found] = faults({"a.b": "{{side}} plays **{{move}}**"}, entries, lambda _: True)
    assert found.startswith(fault)


@pytest.mark.parametrize("tag", TRANSLATIONS)
def test_a_translation_is_whole_enough_to_be_offered(tag):
    assert tag in offered_languages(), missing(tag)
    with speaking(tag):
        assert len(say("games.months").split()) == 12


@pytest.mark.parametrize(
    ("count", "pieces", "moves"),
    [(1, "1 шашку", "1 ход"), (2, "2 шашки", "2 хода"), (5, "5 шашек", "5 ходов"), (21, "21 шашку", "21 ход")],
)
@pytest.mark.parametrize(("side", "own", "others"), [(Side.DARK, "Чёрные", "белым"), (Side.LIGHT, "Белые", "чёрным")])
def test_russian_agrees_with_the_count_and_the_side(count, pieces, moves, side, own, others):
    with speaking("ru"):
        assert say("analyse.wins_in", side=side, count=count) == f"{own} выигрывают в {moves}"
        said = say("coach.said.takes_safely", side=side, other=side.other, count=count)
        assert said == f"Вы берёте {pieces}, а {others} нечего бить в ответ."


@pytest.mark.parametrize(("tag", "form"), [("pt-BR", "other"), ("fr", "one"), ("ru", "many"), ("it", "other")])
def test_zero_takes_the_same_form_in_python_and_in_the_page(tag, form):
    with speaking(tag):
        expected = catalogue(tag)[f"puzzles.solved_count_{form}"].replace("{{count}}", "0")
        assert (say("puzzles.solved_count", count=0), page_words()["zero"]) == (expected, form)


def test_every_russian_sentence_that_shows_a_count_shows_it_in_each_form():
    entries = catalogue("ru")
    counted = {
        stem: entries[key] for key, stem in stems(entries).items() if key.endswith("_few") and "{{count" in entries[key]
    }
    assert len(counted) > 50
    for key, side, count in ((key, side, count) for key in counted for side in Side for count in (1, 2, 5, 21)):
        names = re.findall(r"\{\{(\w+)", counted[key] + entries.get(f"{key}_one", ""))
        with speaking("ru"):
            said = say(key, **dict.fromkeys(names, 7) | {"side": side, "count": count})
        assert re.search(rf"\b{count}\b", said), said
        assert not re.search(r"[a-z]{3}", said.replace("Crownhead", "")), said
        wrong = {1: "шашек|ходов", 2: "шашку|шашек|ход|ходов", 5: "шашку|шашки|ход|хода", 21: "шашек|ходов"}[count]
        assert not re.search(rf"\b{count} ({wrong})\b", said), said


@pytest.mark.parametrize(("tag", "far_row"), FAR_ROW.items())
def test_a_players_back_row_is_not_called_the_far_row(tag, far_row):
    entries = catalogue(tag)
    keys = [key for key, entry in catalogue(ENGLISH).items() if "back row" in entry and "far row" not in entry]
    assert keys
    assert [key for key in keys if re.search(far_row, entries.get(key, ""), re.IGNORECASE)] == []


def test_french_punctuation_cannot_be_left_alone_on_a_line():
    loose = [key for key, entry in catalogue("fr").items() if re.search(" [:;?!»]|« ", entry)]
    assert loose == ["language.plural_rule"]
