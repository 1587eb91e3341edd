"""Games and problems as people type, scan, paste and translate them."""

import json
from pathlib import Path

import pytest

from crownhead import Record, Rules, read_pdn, write_pdn
from trees import main_line, shape

ROWS = json.loads((Path(__file__).parents[1] / "data" / "typed-play.json").read_bytes())
SIX = "10-15 21-17 6-10 17-13 1-6 23-18"
RUSSIAN = "a3-b4 d6-c5 b4xd6 c7xe5 c3-b4 d8-c7"
ITALIAN = "21-17 10-14 22-18 14x21 25x18 6-10"
# Each is a variant, a position and its solution.
LARGE = "international", "W:W18,23,33,K34:B9,14,17,20", "18-12 17x8 23-19 14x23 34x12x3x14x25"
LETTERED = "russian", "W:Wg5,Kd2,f2:Bg7,h6,e5", "d2-e1 h6xf4 f2-e3 f4xd2 e1xc3xf6xh8"
SHOT = "russian", "W:Wh4,a3,e3,g3:Be7,b6,c5", "e3-d4 c5xe3 g3-f4 e3xg5 h4xf6xd8xa5"
SPANISH = "spanish", "W:W6,12,13,K17:B14,19,22", "12-15 19x12 13-18 22x13 17x10x19x8"
MAVEN = "english", "B:W15,22,23:BK6,9,14", "14-17 22x13 6-1 13x6 1x10x19x26"


def only(text):
    """The one game in a text. It must survive being written."""
    [record] = read_pdn(text)
    [again] = read_pdn(write_pdn(record))
    assert shape(again) == shape(record)
    return record


def read(text):
    record = only(text)
    assert record.problems == []
    return record.rules.variant, record.game.start_fen, " ".join(main_line(record))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["what"][:60])
def test_the_collected_examples(row):
    [record], [game] = read_pdn(row["text"].encode()), row["games"]
    assert (record.rules.variant, main_line(record), record.problems) == (row["variant"], game["moves"], [])
    assert record.game.start_fen == game.get("start_fen", Record(record.rules).game.start_fen)
    assert record.result == {"dark": "0-1", None: "*"}[game.get("result")]


@pytest.mark.parametrize(
    "position",
    [
        "Blancs : pions en 18, 23 et 33 ; dame en 34.\nNoirs : pions en 9, 14, 17 et 20.\nLes Blancs jouent.",
        "Pions noirs : 9, 14, 17, 20\nPions blancs : 18, 23, 33\nDame blanche : 34\nTrait aux Blancs",
        "Les Noirs ont quatre pions à 9, 14, 17, 20. Les Blancs ont trois pions à 18, 23, 33 et une dame à 34.",
        "B : 18, 23, 33, D34\nN : 9, 14, 17, 20",
        "Brancas: pedras em 18, 23 e 33; dama em 34.\nPretas: pedras em 9, 14, 17 e 20.\nAs brancas jogam e ganham.",
        "Pretas (4 peças): 9, 14, 17, 20. Brancas (4 peças): 18, 23, 33 e dama na casa 34. Jogam as brancas.",
        "Weiß: Steine auf 18, 23 und 33, Dame auf 34. Schwarz: Steine auf 9, 14, 17, 20. Weiß am Zug gewinnt.",
        "Aufgabe 12\nWEISS: D34, 18, 23, 33 (4 Steine)\nSCHWARZ: 9, 14, 17, 20 (4 Steine)\nWeiss zieht und gewinnt",
        "Bianco: pedine in 18, 23, 33; dama in 34. Nero: pedine in 9, 14, 17, 20. Il Bianco muove e vince.",
        "Zwart: vier schijven op 9, 14, 17 en 20; wit: drie schijven op 18, 23, 33 en een dam op 34.",
        "Zw. (4): 9, 14, 17, 20. W. (4): 18, 23, 33, dam 34. Wit aan zet.",
        "Zwart 4 st. op: 9 14 17 20\nWit 4 st. op: 18 23 33 en dam op 34",
        "Белые: дамка 34, простые 18, 23, 33 (4). Чёрные: простые 9, 14, 17, 20 (4). Ход белых.",
        "Белые: Д34, 18, 2З, ЗЗ. Черные: 9, 14, 17, 2О.",
        "White has three men on 18, 23 and 33, and a king on 34.\nBlack has four men on 9, 14, 17 and 20.",
        "pos pos=WeeeeeeeebeeeebeebwebeeweeeeeeeeewWeeeeeeeeeeeeeeee",
    ],
)
@pytest.mark.parametrize(
    "solution", ["\n\n1. 18-12 17x8 2. 23-19 14x23 3. 34x25", "\n18-12 (17x8) 23-19 (14x23) 34x25+"]
)
def test_a_position_in_any_language(position, solution):
    assert read(position + solution) == LARGE


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Бел.: дам. d2, прост. f2, g5. Черн.: прост. е5, g7, h6.\n1.de1 h:f4 2.fe3 f:d2 3.e:h8X", LETTERED),
        ("Б: Дd2, f2, g5 (3)\nЧ: Е5, G7, Н6 (3)\n\nОтвет: 1. dе1! h: f4 2. fеЗ f :d2 3. е : h8 Х", LETTERED),
        ("Белые — дамка на d2, шашки на f2 и g5; чёрные — шашки на e5, g7 и h6.\nde1 hf4 fe3 fd2 eh8", LETTERED),
        ("Белая дамка: d2. Белые простые: f2, g5. Черные простые: e5, g7, h6.\n1. e1 (f4) e3 (d2) h8#", LETTERED),
        ("W:Wa3,e3,g3,h4:Bb6,c5,e7\nРешение: d4! (:e3), f4 (:g5), :a5 и выигрывают.", SHOT),
        ('[FEN "W:Wa3,e3,g3,h4:Bb6,c5,e7"]\n1. d4 (c:e3) 2. gf4 (g5) 3. а5 х', SHOT),
        ("Белые: АЗ, ЕЗ, G3, Н4\nЧерные: В6, С5, Е7\n1. ЕЗ-Д4 С5:ЕЗ 2. G3-F4 ЕЗ:G5 3. Н4:А5", SHOT),
        ("White: a3, e3, g3, h4. Black: b6, c5, e7.\n1. d4 e3 2. f4 g5 3. a5", SHOT),
        ("б. п. a3, e3, g3, h4 — 4; ч. п. b6, c5, e7 (всего 3).\n1.d4(e3)f4(g5)a5x", SHOT),
        ("White: a3, e3, g3, h4. Black: b6, c5, e7.\n1. d4, e3, 2. f4, g5, 3. a5", SHOT),
        ("Белые: 18, 23, 33, Д34. Черные: 9, 14, 17, 20.\n1. 12 (8) 19 (23) 25 X", LARGE),
        (
            "pos pos=WeeeeeeeebeeeebeebwebeeweeeeeeeeewWeeeeeeeeeeeeeeee "
            'moves="18-12 17x8x12 23-19 14x23x19 34x25x23x8x9x20"',
            LARGE,
        ),
        (
            "Blancas: 6, 12, 13 y dama 17. Negras: 14, 19, 22. Juegan las blancas.\n12-15 19x12 13-18 22x13 17x8",
            SPANISH,
        ),
        (
            "Damas clássicas\n\nPeões brancos: 6, 12, 13. Dama branca: 17. Peões pretos: 14, 19, 22.\n"
            "1. 12-15 19x12 2. 13-18 22x13 3. 17x8",
            SPANISH,
        ),
        ("BeeeeeBeebeeeebweeeeeewweeeeeeeee\n14-17 22x13 6-1 13x6 1x26", MAVEN),
    ],
)
def test_problems_as_columns_print_them(text, problem):
    assert read(text) == problem


@pytest.mark.parametrize(
    "words",
    [
        "The obvious 6-10 fails to 15x6. The key is 14-17, and then 22x13 6-1 13x6 1x26 wins.",
        "Not 6-10, because of 15x6 9-13 6-2 13-17 22x13.\n\nSolution: 14-17 22x13 6-1 13x6 1x26.",
        "6-10? 15x6 9-13 6-2 13-17 22x13 and White wins.\n\n14-17! 22x13 6-1 13x6 1x26 and Black wins.",
        "Many solvers chose\n\n6-10 15x6 9-13 6-2\n\nand lost. The correct play:\n\n14-17 22x13 6-1 13x6 1x26",
        "Did you try 6-10? It loses at once. Black wins with 14-17! 22x13 6-1 13x6 1x26.",
        "14-17 is right: 22x13 6-1 13x6 1x26. 6-10 loses to 15x6.",
        "Verleidelijk is 6-10, maar dan volgt 15x6. Juist is 14-17! en na 22x13 6-1 13x6 1x26 wint zwart.",
        "6-10 est tentant, mais après 15x6 tout est perdu.\n\nSolution : 14-17 ! et après 22x13 6-1, puis 13x6 1x26.",
        "Напрашивается 6-10, но 15x6. Правильно 14-17! и после 22x13 6-1 13x6 1x26 черные выигрывают.",
        "It is tempting to play 6-10, but 15x6 wins for White. Instead, 14-17! does it: 22x13 6-1 13x6 1x26.",
        "6-10 scheitert an 15x6. Richtig ist 14-17 22x13 6-1 13x6 1x26.",
    ],
)
def test_a_refuted_try_is_not_the_solution(words):
    assert read(f"{MAVEN[1]}\n\n{words}") == MAVEN


def chat(form):
    moves = enumerate(SIX.split())
    return "\n".join(form.format(name=("Ann", "Бен 2")[ply % 2], minute=11 + ply, move=move) for ply, move in moves)


@pytest.mark.parametrize(
    "text",
    [
        chat("14/03/2026, 18:{minute} - {name}: {move}"),
        chat("3/14/26, 6:{minute}\u202fPM - {name}: {move}"),
        chat("\u200e[14.03.26, 18:{minute}:07] ~\u202f{name}: {move}"),
        chat("14-03-2026 18:{minute} - \u202a+31 6 12345678\u202c: {move}"),
        chat("[18:{minute}, 14/03/2026] {name}: {move}"),
        chat("{name}, [14.03.2026 18:{minute}]\n{move}\n"),
        chat("{name} — Today at 6:{minute} PM\n{move}"),
        chat("{name} — 14/03/2026 18:{minute}\n{move}"),
        chat("{name}  6:{minute} PM\n{move}"),
        chat("18:{minute} - {name}: {move}"),
        chat("{name} (18:{minute}): {move}"),
        chat("[18:{minute}] <{name}> {move}"),
        chat("[2026-03-14 18:{minute}] {name}: {move}"),
        chat("18:{minute}\t{name}\t{move}"),
        chat("{name}\n{move}\nMar 14, 2026 6:{minute}:07pm\n"),
        chat("[Saturday, March 14, 2026 6:{minute} PM] {name}: {move}"),
        chat("14.3.2026 klo 18.{minute} - {name}: {move}"),
        "14/03/2026, 18:10 - Messages are end-to-end encrypted.\n14/03/2026, 18:10 - Ann: shall we play?\n"
        + chat("14/03/2026, 18:{minute} - {name}: {move}\n14/03/2026, 18:{minute} - {name}: your turn 🙂"),
        "(1) 10-15 21-17 (2) 6-10 17-13 (3) 1-6 23-18",
        "[1] 10-15, 21-17\n[2] 6-10\nThe usual move.\n[2] ... 17-13\n[3] 1-6 23-18",
        "Game 4\n\n(1) 10-15 21-17    (3) 1-6 23-18\n(2) 6-10 17-13",
        "10-15 21-17 6-10--A 17-13 1-6--B 23-18\n\nA--11-16 17-13\nB--12-16 24-20",
        "10-15 21-17 6-10 --- A 17-13 1-6---B, 23-18\n\nA --- Or 11-16---C.\n\nB --- 12-16 24-20\n\nC --- 9-14 too.",
        "1. 10-15 21-17 2. 6-10---1 17-13 3. 1-6 23-18\n\n1---11-16 17-13",
        "10-15 21-17 6-10—A 17-13 1-6 23-18\n\nNota A: 11-16 17-13",
        "10\u2060-\u206015 21\u200d-17 \u20666-10\u2069 17\u200c-13\u3000\u202b1-6\u202c 2\u034f3-18\ufe0f",
        "１０－１５ ２１－１７ 𝟔-𝟏𝟎 17➖13 1﹣6 2З-18",
        "1.&nbsp;10&ndash;15 21&#8211;17 2.&nbsp;6-10 17-13 3. 1-6 23-18",
        "Nr;Zwart;Wit;Nr;Zwart;Wit\n1;10-15;21-17;3;1-6;23-18\n2;6-10;17-13;;;",
        '"No";"Black";"White"\n"1";"10-15";"21-17"\n"2";"6-10";"17-13"\n"3";"1-6";"23-18"',
        "1.0,10-15,21-17,3.0,1-6,23-18\n2.0,6-10,17-13,,,",
        f"```text\n{SIX}\n```",
        "#,Black,White\n1,10-15,21-17\n2,6-10,17-13\n3,1-6,23-18",
        "| No | Black | White | No | Black | White |\n|---|---|---|---|---|---|\n"
        "| 1 | 10-15 | 21-17 | 3 | 1-6 | 23-18 |\n| 2 | 6-10 | 17-13 | 4 | | |",
        "№\tЧерные\tБелые\t\t№\tЧерные\tБелые\n1.\t10-15\t21-17\t\t3.\t1-6\t23-18\n2.\t6-10\t17-13\t\t4.\t\t",
    ],
)
def test_other_ways_to_write_one_game(text):
    assert read(text)[::2] == ("english", SIX)


@pytest.mark.parametrize(
    ("text", "variant", "moves"),
    [
        ("1. аз-ь4 dб-с5 2. Ь4хdб с7хе5 З. сз-в4 д8-с7", "russian", RUSSIAN),
        ("1. Α3-Β4 D6-C5 2. Β4✕D6 C7✕Ε5 3. C3-Β4 D8-C7", "russian", RUSSIAN),
        ("1. ав4 дс5 2. в : д6 с : е5 3. св4 дс7", "russian", RUSSIAN),
        ("1\tab4\tdc5\t3\tcb4\tdc7\n2\tbd6\tce5", "russian", RUSSIAN),
        ("1. 21-17 10-14 2. 22-18 x 3. x 6-10", "italian", ITALIAN),
        ("21-17 (10-14) 22-18 (X) X (6-10)", "italian", ITALIAN),
        ("21-17, 10-14; 22-18, ×; ×, 6-10.", "italian", ITALIAN),
        ("21-17 10-14 22-18 X X 6-10", "italian", ITALIAN),
        ("Dama italiana\n\n1. 22-18 11-15", "italian", "22-18 11-15"),
        ("Damas españolas\n\n1. 11-15 23-19", "spanish", "11-15 23-19"),
        ('[Variant "Dames internationales"] 1. 32-28', "international", "32-28"),
        ('[Variant "Русские шашки"] 1. c3-d4', "russian", "c3-d4"),
        ('[GameType "23"][Variant "American checkers"][FEN "W:W22:B1"] 1. 22-18 1-5', "english", "11-15 32-28"),
    ],
)
def test_other_moves_and_names(text, variant, moves):
    assert read(text)[::2] == (variant, moves)


@pytest.mark.parametrize(
    "names",
    [
        ("Weiß", "Schwarz", "Ergebnis", "Spieltyp", "Zeit Weiß"),
        ("Wit", "Zwart", "Uitslag", "Speltype", "Tijd wit"),
        ("Blancas", "Negras", "Resultado", "Tipo de juego", "Tiempo de las blancas"),
        ("BRANCAS", "PRETAS", "RESULTADO", "TIPO DE JOGO", "RELÓGIO"),
        ("Белые", "Чёрные", "Результат", "Тип игры", "Время белых"),
        ("Blancs", "Noirs", "R&eacute;sultat", "Type de jeu", "Nom de l'arbitre"),
        ("Blancs", "Noirs", "Re\u0301sultat", "Type_de_jeu", "Demi-coups"),
    ],
)
def test_translated_tags(names):
    header = "".join(f'[{name} "{value}"]\n' for name, value in zip(names, ["A", "B", "0-1", "26", "x"], strict=True))
    for record in read_pdn(f"{header}1. c3-d4\n\n" * 2):
        told = record.tags["White"], record.tags["Black"], record.result, record.rules.variant, record.problems
        assert told == ("A", "B", "0-1", "brazilian", [])
        assert (main_line(record), len(record.tags)) == (["c3-d4"], 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Белые: a3, e3, g3 (4). Черные: b6, c5 (2).", "count given for Light is 4, but the list has 3"),
        ("Black (2): 6, 10, K2. White (2): 22, 27.", "count given for Dark is 2, but the list has 3"),
        ("Zw. 5 sch. op 9, 14, 17, 20.\nWit 3 sch. op 18, 23, 33.", "count given for Dark is 5, but the list has 4"),
        ("Black: 6, 10. White: 22, 27 and three kings on 30, 31.", "is 3, but the list has 2"),
        ("Black: 6, 10, rook 2. White: 22, 27.", "“rook” stands in the list"),
        ("Black: 6, 10. White: 22, 27, rook on 30.", "“rook” stands in the list"),
        ("Black: 6, 10. White: 22, 27. Rook 30.", "“Rook” stands in the list"),
        ("Black: 6, 10. White: 22, 27.\nRooks: 30", "“Rooks” stands in the list"),
        ("Black: 6, 10. White: 22, 27 (crowned).", "“crowned” stands in the list"),
        ("Black rooks on 6, 10. White rooks on 22, 27.", "“rooks” stands in the list"),
        ("Black: 6, 10. White: 22, 27 or 28.", "“or” stands in the list"),
        ("Black: 6, 1O, 11. White: 22, 27.", "“1O” stands in the list"),
        ("Black: 6/10/14, 15. White: 22, 27.", "“6/10/14” stands in the list"),
        ("Black: 6, 10*. White: 22, 27.", "“10*” stands in the list"),
        ("Black: 6, 10. White: 22, 27, ♔30.", "“♔30” stands in the list"),
        ("Белые: a3, e3, ферзь g3. Черные: b6, c5.", "“ферзь” stands in the list"),
        ("Белые: a3, al, g3. Черные: b6, c5.", "“al” stands in the list"),
        ("Белые: a3, e 3, g3. Черные: b6, c5.", "“3” stands in the list"),
        ("Белые: a3, e3, g3. Черные: b6, c5, Ж7.", "“Ж7” stands in the list"),
        ("Blck: 9, 10, 11. White: 22, 27, 30.", "No list of Dark’s pieces"),
        ("Белые: дамка a3, b2, g3. Черные: b6, c5.", "“дамка” does not make clear which"),
        ("Black: 6, 10, 2 king. White: 22, 27.", "“king” does not make clear which"),
        ("Black: 6, 10. White: 22, 27 and a king.", "“king” does not make clear which"),
        ("Black: 6, 10. White: 22, 27 (both kings).", "“kings” does not make clear which"),
        ("Black: 6, 10. White: 22, 27 (kings).", "“kings” does not make clear which"),
        ("W" + "e" * 20 + "wb" + "e" * 27, "but this one has 49"),
        ("W" + "e" * 20 + "wbx" + "e" * 27, "“x” stands in the list"),
    ],
)
def test_a_doubtful_position_is_refused_and_its_moves_are_not_played_elsewhere(text, cause):
    text += "\n10-15 22-17"
    record, sound = read_pdn(f"{text}\n\nB:W22:B11\n11-16")
    [problem] = record.problems
    assert (cause in problem, record.unread, record.game.moves) == (True, text, []), problem
    assert (main_line(sound), sound.problems) == (["11-16"], [])


@pytest.mark.parametrize(
    "position",
    [
        "Black: men on 6, 10, 1 king on 2. White: 22, 27, no kings.",
        "Black: 6, 10, king 2. White men: 22, 27. Kings: 0",
        "**Black:** 6, 10, K2\n**White: 22, 27**\nWeek 30",
        "Black: 6, 10, K2. White: 22, 27.\nNo 7",
        "Black: 6, 10, K2. White: 22, 27.\nComposed by A. Ash in 1923",
        "Black: 6, 10, K2. White: 22, 27. Black to play and win in 3",
        "Black: 6, 10, K2. White: 22, 27. Kings move both ways.",
    ],
)
def test_words_after_a_position_add_nothing_to_it(position):
    assert read(f"{position}\n10-15 22-17") == ("english", "B:W22,27:BK2,6,10", "10-15 22-17")


@pytest.mark.parametrize(
    ("text", "moves", "cause"),
    [
        ("White: c3, e3. Black: b6, h8.\n1. d4 (g7)", "", "“d4” could be c3-d4 or e3-d4"),
        # Under English rules only the man could get there.
        ("White: Kg1, c3. Black: h8. White to play.\n1. d4", "", "“d4” could be c3-d4 or g1-d4"),
        ("White: c3, e3. Black: b6, h8.\n1. h4", "", "“h4” fits no move that Light can play"),
        ("11-15 22-18 X X", "11-15 22-18 15x22", "“X” could be 25x18 or 26x17"),
        (f"{MAVEN[1]}\n6-10 looks good, yet 15x6 9-13 6-2 leaves Black a man down.", "", "none could be taken for"),
        ("11-15 X 8-11", "11-15", "“X” fits no move that Light can play"),
        (f"{MAVEN[1]}\nOne way: 6-10 15x6 9-13.\n\nAnother: 14-17 22x13 6-1.", "", "begin with 6-10 or with 14-17"),
        (f"{MAVEN[1]}\nSolution: 6-10 15x6\nSolution: 14-17 22x13", "", "begin with 6-10 or with 14-17"),
        (
            f"{MAVEN[1]}\n6-10 on houkutteleva, mutta 15x6 9-13 6-2.\n\nOikea tapa: 14-17 22x13",
            "",
            "begin with 6-10 or with 14-17",
        ),
    ],
)
def test_play_that_fits_two_ways_or_none_stops_there_and_says_why(text, moves, cause):
    record = only(text)
    [problem] = record.problems
    assert (" ".join(main_line(record)), cause in problem) == (moves, True), problem
    assert text.split()[-1] in record.root.line()[-1].comment


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("White: c3, e3. Black: b6, h8.\n1. d4 (g7) 2. cb4", "e3-d4 h8-g7 c3-b4"),
        ("11-15 22-18 X X 8-11 29-25", "11-15 22-18 15x22 25x18 8-11 29-25"),
        ("1. 32-28 19-23 2. 28x19 14x23 X", "32-28 19-23 28x19 14x23"),
        ("1. cd4 ba5 2. bc3\nСлабо поле\nc5.", "c3-d4 b6-a5 b2-c3"),
        ("1. cd4 ba5\nd4 is strong.\n2. bc3", "c3-d4 b6-a5 b2-c3"),
        ("White: Team 1, board 2\nBlack: Team 3, board 4\n1. 10-15 21-17", "10-15 21-17"),
        ("10-15 21-17\nWhite threatens 22, 18 and Black covers 6, 10.\n6-10", "10-15 21-17 6-10"),
        ('[GameType "20"][FEN "W:W18:B12,1"]\n18:07 1:12', "18x7 1x12"),
        (f"{MAVEN[1]}\nA hint: 6-10 is not the way.", ""),
        ("Black: 11-15\nWhite: 22-18\nBlack: 15-22\nWhite: 25-18", "11-15 22-18 15x22 25x18"),
        (f"{MAVEN[1]}\nBlack shuns the obvious: 14-17 22x13", "14-17 22x13"),
        (f"{MAVEN[1]}\n1. 6-10 15x6\nAnd now\n2. 14-17 22x13", "6-10 15x6 14-17 22x13"),
    ],
)
def test_what_only_looks_like_a_move_a_time_or_a_position(text, moves):
    assert read(text)[2] == moves


def test_comments_and_tags_are_not_normalised():
    own = "аЗ—Д6 👨\u200d👧 soft\u00adly &amp; (1) 11-15 １２"
    record = only(f'[Event "{own}"]\n1. аЗ—b4 {{{own}\n14/03/2026, 18:11 - Ann: hello}} без ГАЗ')
    assert record.tags["Event"] == own
    assert record.root.children[0].comment == f"{own} 14/03/2026, 18:11 - Ann: hello без ГАЗ"


def test_a_problem_in_a_chat_has_the_line_that_it_was_pasted_on():
    assert (
        only(chat("{name}, [14.03.2026 18:{minute}]\n{move}").replace("6-10", "6-11")).problems[0].startswith("Line 6,")
    )


@pytest.mark.parametrize("pieces", ["6-9, 14", "6/9, 14", "6 t/m 9 en 14", "5 schijven op 6 tot 9, 14"])
def test_ranges(pieces):
    assert read(f"Zwart: {pieces}. Wit: 40. Wit aan zet.")[1] == "W:W40:B6,7,8,9,14"


def test_py_draughts_lets_a_player_decline_a_capture():
    record = only('[GameType "23"][Variant "American checkers"] 1. 22-18 11-15 2. 24-20')
    assert (record.rules.house_rules, main_line(record)) == (("captures_optional",), ["11-15", "22-18", "9-13"])


def test_a_doubt_is_not_settled_by_losing_count_of_the_readings():
    text = (
        "1. e3-d4 (g5) 2. f4 (c5) 3. g3 (a5) 4. f2 (g5) 5. b4 (a3) 6. d4 (f4) 7. e5 (f4) 8. e3 (b6) 9. g5 (h6) "
        "10. c3 (f4) 11. e5 (d6) 12. b2 (c5) 13. b4 (a1) 14. f2 (g7) 15. b2 (g1) 16. g3 (d4) 17. h4 (g7) 18. g5 (f6)"
    )
    [record] = read_pdn(text, Rules.named("russian"))
    assert (main_line(record), "“g5” could be" in record.problems[0]) == (["e3-d4"], True)


def test_pool_keeps_its_number_beside_the_name_american():
    assert read('[GameType "23"][Variant "American"][FEN "B:W14,32:B18"] 1. 18x9')[::2] == ("pool", "18x9")


def test_a_short_list_of_one_side_is_not_played_from_the_usual_start():
    [record] = read_pdn("Black: 6, 10. Black to play.\n1. 10-15 *")
    assert (record.game.moves, len(record.problems), "Light" in record.problems[0]) == ([], 1, True)
