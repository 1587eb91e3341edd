"""The words that the reader knows, by language. Case and accents do not matter, and `_` stands for a space.

A text's language is never worked out, so a word must not mean something else in another of these languages.
"""

import re
import unicodedata
from functools import lru_cache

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
#   A standard tag's name           Its translations
_LANGUAGES = {
    "English": {
        "dark": "black blacks dark blk",
        "light": "white whites light wh wht w",
        "either": "red reds b",
        "man": "man men piece pieces checker checkers single singles pawn pawns m",
        "king": "king queen",
        "kings": "kings queens k",
        "turn": "play plays move moves turn",
        "link": "on at has have with a an the is are s square squares sq from plus",
        "through": "to through thru",
        "none": "none nil no 0",
        "total": "total",
        "numbers": "one two three four five six seven eight nine ten eleven twelve",
        "caption": "problem puzzle exercise diagram position game page level difficulty rating terms source hint "
        "number chapter lesson figure ending",
        "preferring": "better stronger preferable instead",
        "supposing": "safer if would could should might alternative alternatively "
        "also possible playable deserved deserves worth threatens threatening threat intending "
        "planning avoiding preventing prevents",
        "rejecting": "not or than because since try avoid against on",
        "refuting": "tempting fails loses lose wrong mistake error blunder refuted obvious looks seems not",
        "endorsing": "solution answer right correct key winning",
        "narrating": "play played plays continued continues went goes replied replies answered followed then moves "
        "began begins opened opens",
        "verdict": "etc wins win won draws draw drawn resigns resigned ww bw rw forms",
        "and": "and",
        "after": "after",
        "but": "but",
        "leading": "is was be been by with to the",
        "note": "note var. var variation variant",
        "game": "draughts checkers",
        "english": "english american british",
        "international": "international",
        "russian": "russian",
        "brazilian": "brazilian",
        "italian": "italian",
        "spanish": "spanish portuguese",
        "czech": "czech",
        "pool": "pool jamaican",
    },
    "Dutch": {
        "dark": "zwart zwarte zw z",
        "light": "wit witte",
        "man": "schijf schijven sch stuk stukken st",
        "king": "dam",
        "kings": "dammen d",
        "turn": "speelt zet begint",
        "link": "op aan heeft met veld velden de",
        "through": "tot t/m tm",
        "none": "geen",
        "total": "totaal",
        "numbers": "een twee drie vier vijf zes zeven acht negen tien elf twaalf",
        "caption": "probleem opgave nr stand partij vraagstuk",
        "preferring": "beter sterker",
        "supposing": "ook dreigt",
        "rejecting": "niet als op",
        "refuting": "verleidelijk faalt verliest fout niet",
        "endorsing": "oplossing juist juiste",
        "narrating": "speel speelde volgde volgt dan",
        "verdict": "wint winst remise",
        "and": "en",
        "after": "na",
        "but": "maar",
        "note": "noot",
        "game": "dammen damspel",
        "english": "engels",
        "international": "internationaal",
        "russian": "russisch",
        "usual": "international",
        "Event": "evenement toernooi wedstrijd",
        "Site": "plaats",
        "Date": "datum",
        "Round": "ronde",
        "White": "wit",
        "Black": "zwart",
        "Result": "uitslag resultaat",
        "GameType": "speltype spelsoort",
    },
    "French": {
        "dark": "noirs noir noire noires n",
        "light": "blancs blanc blanche blanches",
        "man": "pion pions pièce pièces p",
        "kings": "dame dames",
        "turn": "jouent joue jouer trait",
        "turn_of": "trait",
        "link": "en sur les le la au aux ont est case cases",
        "through": "à",
        "none": "aucun aucune",
        "numbers": "un,une deux trois quatre cinq six sept huit neuf dix onze douze",
        "caption": "problème diagramme exercice partie niveau",
        "preferring": "mieux meilleur",
        "supposing": "menace aussi",
        "rejecting": "si pas",
        "refuting": "tentant échoue perd faute erreur pas",
        "endorsing": "bon",
        "narrating": "joue puis ensuite",
        "verdict": "gagnent gagne gain nulle",
        "and": "et",
        "after": "après",
        "but": "mais",
        "note": "variante",
        "game": "dames",
        "english": "anglaises",
        "international": "internationales",
        "russian": "russes",
        "usual": "international",
        "Event": "événement tournoi",
        "Site": "lieu",
        "Round": "manche tour",
        "White": "blanc blancs",
        "Black": "noir noirs",
        "Result": "résultat",
        "GameType": "type_de_jeu",
    },
    "German": {
        "dark": "schwarz schwarze schwarzer schw",
        "light": "weiß weiße weißer",
        "man": "stein steine steinen",
        "kings": "dame damen",
        "turn": "zieht zug spielt beginnt",
        "link": "auf am hat ist mit feld feldern den",
        "through": "bis",
        "none": "keine",
        "numbers": "ein,eine,einen zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
        "caption": "aufgabe diagramm stellung",
        "preferring": "besser stärker",
        "supposing": "droht auch wenn",
        "rejecting": "nicht",
        "refuting": "verlockend scheitert verliert falsch fehler nicht",
        "endorsing": "lösung richtig richtige",
        "narrating": "spiele spielte folgte folgt dann",
        "verdict": "gewinnt remis",
        "and": "und",
        "after": "nach",
        "but": "aber",
        "note": "anm.",
        "game": "dame damespiel",
        "english": "englische",
        "international": "internationale",
        "russian": "russische",
        "Event": "veranstaltung turnier ereignis",
        "Site": "ort",
        "Round": "runde",
        "White": "weiß",
        "Black": "schwarz",
        "Result": "ergebnis",
        "GameType": "spieltyp spielart",
    },
    "Italian": {
        "dark": "nero neri nera nere",
        "light": "bianco bianchi bianca bianche",
        "man": "pedina pedine ped pezzo pezzi",
        "king": "dama damone",
        "kings": "dame damoni",
        "turn": "muove gioca mossa",
        "turn_of": "muove mossa tratto tocca",
        "link": "in su il i ha con nella nelle casella caselle da dal",
        "through": "al",
        "none": "nessuna",
        "numbers": "uno,una due tre quattro cinque sei sette otto nove dieci undici dodici",
        "caption": "problema diagramma esercizio posizione partita",
        "preferring": "meglio",
        "supposing": "minaccia anche se",
        "rejecting": "non",
        "refuting": "allettante perde sbagliata errore non",
        "endorsing": "soluzione giusta corretta",
        "narrating": "gioco poi segue",
        "verdict": "vince patta",
        "and": "e",
        "after": "dopo",
        "but": "ma",
        "note": "nota",
        "game": "dama",
        "english": "inglese",
        "international": "internazionale",
        "italian": "italiana",
        "usual": "italian",
        "Event": "evento torneo",
        "Site": "luogo sede",
        "Date": "data",
        "Round": "turno",
        # Bianco, Nero and Risultato are read where they stand. A copy would change the key of a stored game.
        "GameType": "tipo_di_gioco",
    },
    "Spanish": {
        "dark": "negras negra negros negro",
        "light": "blancas blanca blancos blanco",
        "man": "peón peones ficha fichas pieza piezas",
        "king": "dama",
        "kings": "damas",
        "turn": "juegan mueven",
        "turn_of": "juegan mueven turno",
        "link": "en el las los tienen casilla casillas del",
        "none": "ninguna",
        "numbers": "un,una dos tres cuatro cinco seis siete ocho nueve diez once doce",
        "caption": "diagrama ejercicio posición partida nivel",
        "preferring": "mejor",
        "supposing": "amenaza también",
        "refuting": "tentador tentadora falla pierde",
        "endorsing": "solución correcto correcta",
        "narrating": "juego luego sigue",
        "verdict": "ganan tablas",
        "and": "y",
        "after": "tras después",
        "but": "pero",
        "game": "damas",
        "english": "inglesas",
        "international": "internacionales",
        "russian": "rusas",
        "spanish": "españolas clásicas",
        "usual": "spanish",
        "Site": "lugar sitio",
        "Date": "fecha",
        "Round": "ronda",
        "White": "blancas",
        "Black": "negras",
        "Result": "resultado",
        "GameType": "tipo_de_juego",
    },
    "Portuguese": {
        "dark": "pretas preta pretos",
        "light": "brancas branca brancos",
        "man": "pedra pedras peça peças peão peões",
        "turn": "jogam",
        "turn_of": "jogam vez",
        "link": "em na nas as das têm com casa casas",
        "through": "até",
        "none": "nenhuma",
        "numbers": "um,uma dois,duas três quatro cinco seis sete oito nove dez onze doze",
        "caption": "exercício posição",
        "preferring": "melhor",
        "supposing": "ameaça também",
        "rejecting": "não",
        "refuting": "falha erro errado não",
        "endorsing": "solução correto certo",
        "verdict": "ganham vencem empatam empate",
        "after": "após depois",
        "but": "mas",
        "international": "internacionais",
        "brazilian": "brasileiras",
        "spanish": "clássicas portuguesas",
        "usual": "brazilian spanish",
        "Event": "torneio",
        "Site": "local",
        "Round": "rodada",
        "White": "brancas",
        "Black": "pretas",
        "GameType": "tipo_de_jogo",
    },
    "Russian": {
        "dark": "чёрные чёрных чёрная чёрн чёр ч",
        "light": "белые белых белая бел б",
        "man": "простая простые простых прост пр п шашка шашки шашек ш",
        "king": "дамка",
        "kings": "дамки дамок дам д",
        "turn": "начинают ходят",
        "turn_of": "ход ходят начинают",
        "link": "на у за поле полях",
        "through": "по",
        "none": "нет",
        "total": "всего",
        "numbers": "одна две три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
        "caption": "задача этюд диаграмма позиция концовка партия",
        "preferring": "лучше сильнее",
        "supposing": "если грозит",
        "rejecting": "не на",
        "refuting": "заманчиво напрашивается проигрывает ошибка ошибочно нельзя не",
        "endorsing": "решение ответ правильно верно решает",
        "narrating": "хожу играю затем далее",
        "verdict": "выигрывают выигрыш ничья",
        "and": "и",
        "after": "после",
        "but": "но",
        "note": "прим. вариант",
        "game": "шашки",
        "english": "английские",
        "international": "международные стоклеточные",
        "russian": "русские",
        "brazilian": "бразильские",
        "usual": "international",
        "Event": "турнир событие соревнование",
        "Site": "место",
        "Date": "дата",
        "Round": "тур раунд",
        "White": "белые",
        "Black": "чёрные",
        "Result": "результат",
        "GameType": "тип_игры",
    },
    "Czech": {"czech": "česká"},
}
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
