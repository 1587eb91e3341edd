"""The words that the reader knows, which words.json lists by language and meaning.

Case and accents do not matter, and `_` stands for a space.
A text's language is never worked out, so a word must not mean something else in another of these languages.
"""

import json
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

# In a position:
#   dark, light, man, king, kings   The sides and the pieces. A word that is both singular and plural is under `kings`
#   either                          A colour that is Dark or Light, whichever the other side is not
#   turn, turn_of                   What follows the side that is to play, and what comes before it
#   link, through, none, numbers    What joins a list, makes a range, and leaves it empty; and one, two, three...
#   total, caption                  What may stand before a count, and before a number that is no part of it
# Around moves:
#   supposing, rejecting            They were not played. The second kind says so only from before them
#   preferring                      They were not played, and are better than what was
#   refuting, endorsing             They are not a problem's solution, or they are
#   narrating, verdict              What leads up to moves that were played, and what may close them
#   and, after, but, leading        Small words. A sentence cannot end on a `leading` one
#   note                            What may stand before a note's label
# About the game:
#   game, and each variant's name   As in "dama italiana"
#   usual                           The variants that the language suggests
#   A standard tag's name           Its translations. Italian has none for White, Black or Result: Bianco, Nero and
#                                   Risultato are read where they stand, as a copy would change a stored game's key
_LANGUAGES: dict[str, dict[str, str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
WORD = re.compile(r"[^\W\d_]++")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Text without its case and accents, as the table is looked up."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("_", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_for(*meanings: str) -> frozenset[str]:
    rows = (language.get(meaning, "") for language in _LANGUAGES.values() for meaning in meanings)
    return frozenset(folded(word) for row in rows for word in row.split())


def meanings_of(*meanings: str) -> dict[str, str]:
    """Each word that has one of these meanings, with the first that it has."""
    return {word: meaning for meaning in reversed(meanings) for word in words_for(meaning)}


NUMBERS = {
    folded(word): number
    for language in _LANGUAGES.values()
    for number, forms in enumerate(language.get("numbers", "").split(), 1)
    for word in forms.split(",")
}
# The variants that a word for Dark suggests. An initial says too little.
USUAL_VARIANTS = {
    folded(word): language["usual"].split()
    for language in _LANGUAGES.values()
    if "usual" in language
    for word in language["dark"].split()
    if len(word) > 1
}
