"""Games as books, forums and sites print them."""

import json
from pathlib import Path

import pytest

from crownhead import Game, PdnError, Rules, read_pdn, write_pdn
from trees import main_line, shape

ROWS = json.loads((Path(__file__).parents[1] / "data" / "printed-play.json").read_bytes())
SIX = "10-15 21-17 6-10 17-13 1-6 23-18"
FOUR = "10-15 21-17 6-10 17-13"
DUTCH = "34-29 17-22 40-34 11-17"
RUSSIAN = "e3-d4 d6-e5 a3-b4 h6-g5 b4-c5 g5-h4 g3-f4 e5xg3 h2xf4"
PROBLEM = "B:W22,27:BK2,6,10"
SOLUTION = "10-15 22-17 6-9"


def games(text):
    """Each game's moves. Whatever is read must also survive being written."""
    records = read_pdn(text)
    assert list(map(shape, read_pdn(write_pdn(records)))) == list(map(shape, records))
    return [" ".join(main_line(record)) for record in records]


def only(text):
    [record] = read_pdn(text)
    return record


def movetext(text):
    return " ".join(write_pdn(only(text)).partition("\n\n")[2].split())


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["what"])
def test_the_collected_examples(row):
    records = read_pdn(row["text"].encode())
    for record, game in zip(records, row["games"], strict=True):
        assert (record.rules.variant, main_line(record), record.problems) == (row["variant"], game["moves"], [])
        assert record.game.start_fen == game.get("start_fen", record.game.start_fen)
        if "players" in game:
            assert {"dark": record.tags["Black"], "light": record.tags["White"]} == game["players"]


@pytest.mark.parametrize(
    "text",
    [
        "10-15, 21-17, 6-10*, 17-13, 1-6, 23-18",
        "10-15 21-17 *6-10 17-13 *1-6 23-18",
        "*10-15 21-17 6-10* 17-13*\n1-6*! 23-18*",
        "10-15 21-17 6-10!* 17-13 1-6*(A) 23-18 *",
        "10-15 21-17 6-10 * 17-13 1-6 * 23-18",
        "10-15 21-17 6-10 *, 17-13, * 1-6, 23-18",
        "10-15 * 21-17 6-10 17-13 1-6 23-18",
        "10-15 21-17 6-10 *\n17-13 1-6 23-18",
        "10-15 21-17 6-10*\n\n17-13 1-6 23-18",
        "1. 10-15 21-17 2. *6-10 17-13* 3.*1-6 23-18 *",
        "1. 10-15 21-17 * 2. 6-10 17-13 *\n3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10* {only} 17-13 3. 1-6* $1 23-18",
        "10-15; 21-17; 6-10*; 17-13*. 1-6*; 23-18.",
        "10 15, 21 17, 6 10*, 17 13, *1 6, 23 18",
        "* 10-15 21-17\n* 6-10 17-13\n* 1-6 23-18",
        "**1. 10-15** 21-17 **2. 6-10 17-13** 3. 1-6 23-18",
    ],
)
def test_a_star_among_the_moves_does_not_end_the_game(text):
    assert (games(text), only(text).problems) == ([SIX], [])


def test_a_star_marks_the_move_that_it_touches():
    assert movetext("10-15 *21-17 6-10*, 17-13") == "1. 10-15 21-17 $7 2. 6-10 $7 2... 17-13 *"


@pytest.mark.parametrize(
    "between",
    [" * ", "*\n", " *\n\n", " 1-0\n", "\n\n", " Drawn.\n\nGame 2\n", "\n\nGame 2.\n\n", "\nNo. 2\n"],
)
@pytest.mark.parametrize("second", ["11-15 23-19 8-11 22-17", "1. 11-15 23-19 2. 8-11 22-17"])
def test_one_game_after_another(between, second):
    assert games(SIX + between + second) == [SIX, "11-15 23-19 8-11 22-17"]


def test_a_position_set_up_after_a_result_is_another_game():
    assert games('11-15 1-0 /FEN "W:W22:B1"/') == ["11-15", ""]


def test_one_game_a_line():
    lines = ["11-15 23-19 8-11", "9-13 22-18 10-15", "11-15 24-20"]
    assert games("\n".join(lines)) == lines


def test_a_paragraph_that_starts_like_a_game_may_go_on_with_one():
    assert games("10-15 21-17\n\n9-14 17x10 7x14") == ["10-15 21-17 9-14 17x10 7x14"]


@pytest.mark.parametrize(
    "position",
    [
        PROBLEM,
        f"FEN: {PROBLEM}.",
        f'FEN "{PROBLEM}"',
        f"Problem 12\n\n{PROBLEM}:H0:F1",
        "W22,27:BK2,6,10",
        "Black: 6, 10, K2. White: 22, 27. Black to play and win.",
        "Black to play and win\nWhite: 22, 27\nBlack: 6, 10, K2",
        "Problem 1. Black men on 6, 10; king on 2. White men on 22, 27. Black to move.",
        "No. 7, by an unknown author\n\nBlack—6, 10, King 2.\nWhite—22, 27.\nBlack plays and wins.",
        "BLACK (3): 6 10 2K\nWHITE (2): 22 27\nBlack to play",
        "Black has men on 6 and 10 and a king on 2; White has men on 22 and 27. It is Black's move.",
        "Black: 2 men on 6, 10 and 1 king on 2. White: 2 men on 22, 27. Black to play.",
        "Black men: 6, 10\nBlack kings: 2\nWhite men: 22, 27\nWhite kings: none\nTo move: Black",
        "Black\n  Men: 6, 10\n  Kings: 2\nWhite\n  Men: 22, 27\nTerms: Black to play and win",
        "Red: 2 (king), 6, 10. White: 22, 27. Red to move.",
        "Black (to move): K2, 6, 10 / Red: 22, 27",
        "B: 6,10,K2 W: 22,27 Black to play",
        '[Event "Problems"]\nBlack: 6, 10, K2. White: 22, 27. Black to play.',
        "From the 11-15 opening. Black 6, 10, K 2, White 22, 27, Black to play",
    ],
)
@pytest.mark.parametrize(
    "solution",
    [
        "",
        f"\n{SOLUTION}",
        "\n\nSolution: *10-15, 22-17, *6-9, and Black wins.",
        " 1. 10-15 22-17 2. 6-9",
        "\nSolution:\n1. 10 15, 22 17 2. 6 9",
    ],
)
def test_a_position_above_its_moves(position, solution):
    record = only(position + solution)
    assert (record.game.start_fen, games(position + solution)) == (PROBLEM, [SOLUTION if solution else ""])
    assert bool(record.problems) == (position.startswith("W22") and not solution), record.problems


@pytest.mark.parametrize(
    ("text", "fen", "moves"),
    [
        ("White men on 19, 28; king on 6. Black men on 1, 12.\n19-15", "W:WK6,19,28:B1,12", "19-15"),
        ("Black: 1-3, 5. White: 21-32.\n21-17", "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,5", "21-17"),
        ("Wit: 28, 33, D44. Zwart: 7, 12. Wit speelt.\n28-22 (7-11)", "W:W28,33,K44:B7,12", "28-22 7-11"),
        ("Белые: c3, d4, дамка e1. Чёрные: b6, h8.\n1. cb4 hg7", "W:Wd4,c3,Ke1:Bh8,b6", "c3-b4 h8-g7"),
        ("White: Ke1, c3. Black: b6, Kd8. Black to move.\nba5", "B:Wc3,Ke1:BKd8,b6", "b6-a5"),
        ("W:Wc3,Ke1:Bb6\n1. c3-d4", "W:Wc3,Ke1:Bb6", "c3-d4"),
    ],
)
def test_positions_in_other_forms(text, fen, moves):
    assert (only(text).game.start_fen, games(text), only(text).problems) == (fen, [moves], [])


def test_a_position_with_no_turn_says_so():
    assert "does not say whose turn" in only("Black: 6, 10. White: 22, 27.").problems[0]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_page_of_problems(gap):
    text = gap.join(
        [
            "Problem 1\nBlack: 6, 10, K2. White: 22, 27.\nBlack to play and win.\n10-15 22-17 6-9 Black wins.",
            "Problem 2. White to play and draw.\nBlack: 1, 2. White: 30, K9.",
            "Problem 3\nBlack: 3, 4. White: 31, 32.\nWhite to play.",
            "W:W21:B12",
            "B:W22:B11\n1. 11-16",
        ]
    )
    records = read_pdn(text)
    fens = [PROBLEM, "W:WK9,30:B1,2", "W:W31,32:B3,4", "W:W21:B12", "B:W22:B11"]
    assert [(record.game.start_fen, record.problems) for record in records] == [(fen, []) for fen in fens]
    assert games(text) == [SOLUTION, "", "", "", "11-16"]
    assert records[1].root.comment.startswith("Problem 2.")


@pytest.mark.parametrize(
    "text",
    [
        "1. 10-15 21-17\n2. 6-10 17-13\n\n11-16 deserved a look here.\n\n3. 1-6 23-18",
        "1. 10-15 21-17\n2. 6-10 17-13\n11-16 verdiende aandacht.\n3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10 17-13 11-16 deserved a look here. 3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10 Not 2. 11-16 because of 24-19. 2... 17-13 3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10 17-13\n\nAfter 3. 11-16 24-19 4. 15x24 White is fine.\n\n3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10 17-13\n\n3. 11-16 24-20 is the main line.\n\n3. 1-6 23-18",
        "1. 10-15 21-17\n\nInstead 1. 11-15 23-19 is the old way.\n\n2. 6-10 17-13 3. 1-6 23-18",
        "1. 10-15 21-17\n\n1. 11-15 is more usual.\n\n2. 6-10 17-13 3. 1-6 23-18",
        "1. 10-15\n\nThe Kelso. 11-15 and 9-14 are stronger.\n\n1... 21-17 2. 6-10 17-13 3. 1-6 23-18",
        "1. 10-15 21-17 2. 6-10 17-13 3. 1-6 23-18\n\nBlack resigned, since 4. 12-16 24-20 loses a man.",
        "1. 10-15 21-17 2. 6-10 17-13 3. 1-6 23-18\n\n12-16 was the last chance.",
        "1. 10-15 21-17 2. 6-10 17-13 3. 1-6 23-18 threatening 12-16",
        "1. 10-15 21-17 2. 6-10 17-13 3. 1-6 23-18 0-1\n\nBetter was 11-15 23-19 8-11.",
        "1. 10-15 21-17 2. 6-10 17-13\nBlack, who led 1-0 in the match, now played\n3. 1-6 23-18",
        "The game went 1. 10-15 21-17 2. 6-10 17-13 and Black played 3. 1-6. White replied 23-18.",
        "I opened 10-15 21-17 6-10 17-13, then 1-6 23-18. Was 12-16 next?",
        "10-15 21-17 6-10 17-13\n\nHere 11-16 24-20 is also sound.\n\n1-6 23-18",
        "10-15 21-17 6-10 17-13\n\n11-16 24-20 would have been safer.\n\n1-6 23-18",
        "10-15 21-17 6-10 17-13\n\nBlack should try\n11-16 24-20\nwith a good game.\n\n1-6 23-18",
        "10-15 21-17 6-10 17-13 forms the opening. 1-6 23-18",
        "10-15, 21-17, 6-10, but not 9-14, 17-13, 1-6, 23-18",
        "10-15 21-17 6-10 (11-16 is also good) 17-13 1-6 (if 9-14 then 22-17) 23-18",
        "The 10-15 opening\nPlayed 12-05-1998 at 10:30\n\n10-15 21-17 6-10 17-13 1-6 23-18 Drawn.",
        "10:30\nBlack: A. Ash\nWhite: B. Birch\n1) 10-15 21-17\n2) 6-10 17-13\n3) 1-6 23-18",
        '[Event "Club"]\n\n1. 10-15 21-17 2. 6-10 17-13\nOr 22-18, as in 1921.\n3. 1-6 23-18 *',
        "10-15 21-17 6-10(A) 17-13 1-6 (B) 23-18\n\nA) 12-16 is possible.\nB) 12-16 24-20 8-12 also draws.",
        "10-15 21-17 6-10a 17-13 1-6b 23-18\n\n(a) 11-16 17-13 16-20\n\n(b) 11-16 24-20",
        "10-15 21-17 6-10 A 17-13 1-6-B 23-18\nA. 11-16 17-13\nB—12-16 24-20",
        "10-15 21-17 6-10[1] 17-13 1-6² 23-18\n[1] 11-16 17-13\n² 12-16 24-20",
        "1. 10-15 21-17 2. 6-10(1) 17-13 3. 1-6 23-18 1/2-1/2\n\n1) 11-16 17-13 16-20",
        "10-15 21-17 6-10 (Var. 1) 17-13 1-6 23-18\n\nVar. 1\n\n11-16 17-13 16-20\n22-18 15x22",
        "10-15 21-17 6-10(A) 17-13 1-6 23-18. A) 12-16 is sound. B) So is 11-16.",
        "1. 10-15 21-17 2. 6-10(A) 17-13\nA) 11-16 is livelier.\n3. 1-6 23-18",
        "10-15 21-17 6-10(A) 17-13\n\nNote A: 11-16(B) is livelier.\nB) Or 9-14.\n\n1-6 23-18",
        "10-15 21-17 6-10 17-13 1-6 23-18\n\nThe line 12-16 24-20 8-12 27-23 gives a level game.",
        "10-15 21-17 6-10 17-13 1-6 23-18\n\n12-16 24-20 8-12 27-23 gives a level game.",
        "10-15 21-17 6-10 17-13 1-6 23-18\n\nWyllie played 12-16 here in 1864.",
        "1. 10-15 21-17 2. 6-10 17-13 3. 1-6 23-18\nThe usual move is 4. 12-16.",
        "> 10-15 21-17 6-10\n> 17-13 1-6 23-18",
        "| 1 | 10-15 | 21-17 |\n| 2 | 6-10 | 17-13 |\n| 3 | 1-6 | 23-18 |",
        "10-15 21-17 6-10 17-13 1-6 23-18\n\nA. 12-16 24-20\nB. 9-14 18x9",
        "10-15 21-17 a-6-10 17-13 1-6 23-18\n\na-12-16 24-20",
        "10-15 21-17 6-10 17-13 1-6 23-18\n\nNotes\nA) 12-16 24-20",
    ],
)
def test_moves_that_are_only_spoken_of_stay_out_of_the_game(text):
    assert games(text) == [SIX]
    assert not [problem for problem in only(text).problems if "not legal" in problem]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "10-15 21-17 6-10(A) 17-13\n\nA) 11-16 17-13 is livelier. 9-14 is not.",
            "1. 10-15 21-17 2. 6-10 {A) 11-16 17-13 is livelier. 9-14 is not.} (2. 11-16 17-13) 2... 17-13 *",
        ),
        (
            "1. 10-15 21-17\n\nBetter was 1... 22-18! 2. 15x22.\n\n2. 6-10",
            "1. 10-15 21-17 {Better was 1... 22-18! 2. 15x22.} (1... 22-18 2. 15x22) 2. 6-10 *",
        ),
        ("10-15 21-17\n\n11-16 was next.", "1. 10-15 21-17 {11-16 was next.} *"),
        ("10-15 (9-13 is weak) 21-17(C)", "1. 10-15 {(9-13 is weak)} (1. 9-13) 1... 21-17 {(C)} *"),
    ],
)
def test_notes_are_kept_as_comments_and_as_variations(text, written):
    assert (movetext(text), only(text).problems) == (written, [])


@pytest.mark.parametrize(
    "text",
    [
        "34-29 (17-22) 40-34 (11-17)",
        "1. 34-29 (17-22!) 2. 40-34 (11-17*)",
        "34-29(17-22), 40-34(11-17).",
        "34-29 [17-22] 40-34 [11-17]",
        "34-29 (17-22) (18-23) 40-34 (39-34) (11-17)",
        "34-29 (17-22)\n\nBeter was 32-28 (19-23) 28x19.\n\n40-34 (11-17)",
        "Na een rustige opening\n1. 34-29 (17-22) 2. 40-34 (11-17) met gelijk spel.",
        "34 29 (17 22) 40 34 (11 17)",
    ],
)
def test_replies_in_brackets(text):
    assert (games(text), only(text).problems) == ([DUTCH], [])


@pytest.mark.parametrize("marked", ["(17-22 A)", "(17-22A)", "(17-22)A", "(17-22) A", "(17-22)(A)"])
@pytest.mark.parametrize("label", ["A", "A)", "A:"])
def test_a_note_on_a_reply_in_brackets(marked, label):
    record = only(f"34-29 {marked} 40-34 (11-17)\n{label} (19-23) 40-34")
    assert (main_line(record), record.problems) == (DUTCH.split(), [])
    assert [node.text for node in record.root.children[0].children] == ["17-22", "19-23"]


def test_a_sentence_that_is_taken_to_end_the_game_says_so():
    record = only(f"{FOUR}\n\nBlack then played 1-6.")
    assert (main_line(record)[-1], len(record.problems)) == ("1-6", 1)
    assert "“1-6” stands in a sentence" in record.problems[0]


def test_a_bracket_is_a_reply_only_when_it_is_the_other_sides():
    assert games("11-15 (9-13) 22-18 (23-19)") == games("11-15 (23-19) 22-18") == ["11-15 22-18"]
    assert games('[FEN "B:W34,40:B17"] (17-22) 34-29 (22-27)') == ["17-22 34-29 22-27"]
    assert movetext("34-29 (32-28 (19-23) 28x19) 17-22") == "1. 34-29 (1. 32-28 19-23 2. 28x19) 1... 17-22 *"
    assert "17-23 is not legal" in only("34-29 (17-23) 40-34").problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "1. ed4 de5 2. ab4 hg5 3. bc5 gh4 4. gf4 e:g3 5. hf4",
        "1.ed4 de5 2.ab4 hg5 3.b4-c5 g-h4 4.gf4! exg3 5.h:f4",
        "еd4 dе5 аb4 hg5 bс5 gh4 gf4 е:g3 h2:f4",
        "ED4 DE5 AB4 HG5 BC5 GH4 GF4 E:G3 H:F4",
        "e3 d4, d6 e5, a3 b4, h6 g5, b4 c5, g5 h4, g3 f4, e5 g3, h2 f4",
        "1.ed4 de5 2.ab4 hg5\nЛучше 2...ba5.\n3.bc5 gh4 4.gf4 e:g3 5.h:f4",
    ],
)
def test_short_notation(text):
    assert (games(text), only(text).problems) == ([RUSSIAN], [])


def test_short_notation_that_fits_two_pieces():
    start = '[GameType "25"][FEN "W:Wc3,Kc5:Bh8,h6"] 1. cd4 hg5 '
    assert games(start + "2. c3-b4") == ["c5-d4 h6-g5 c3-b4"]
    assert "cd4 is ambiguous: it could be" in only(start).problems[0]
    assert "cd5 is not legal" not in only("1. cd4 dc5 2. cd4").problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "10 15, 21 17, 6 10, 17 13, 1 6, 23 18.",
        "10 15 21 17 6 10 17 13 1 6 23 18",
        "1. 10 15 21 17 2. 6 10 17 13 3. 1 6 23 18 1-0",
        "1 10 15 21 17\n2 6 10 17 13\n3 1 6 23 18",
        "10 15\n21 17\n 6 10\n17 13\n 1  6\n23 18",
        "Kelso\n10 15, 21-17, 6 10(A), 17 13!, 1 6, 23 18, drawn.\nA) 11 16 is good.",
    ],
)
def test_a_space_for_the_dash(text):
    assert (games(text), only(text).problems) == ([SIX], [])


@pytest.mark.parametrize(
    ("moves", "route"), [("2 18", "2x9x18"), ("2 9 18, 32 27", "2x9x18 32-27"), ("2 9 9 18 32 27", "2x9x18 32-27")]
)
def test_a_multiple_jump_with_spaces(moves, route):
    assert games(f"B:W6,14,32:B2\n{moves}") == [route]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("10-15   6-10   1-6\n21-17   17-13  23-18", "read down each column"),
        ("10-15\t1-6\n21-17\t23-18\n6-10*\n17-13", "read down each column"),
        ("10 15   6 10   1  6\n21 17  17 13  23 18", "read down each column"),
        ("10-15 21-17     1-6 23-18\n6-10 17-13", "read down each column"),
        ("1. 10-15 21-17     3. 1-6 23-18\n2. 6-10 17-13", None),
        ("10-15   21-17\n6-10   17-13\n1-6   23-18", None),
        ("10-15 21-17 6-10\n17-13 1-6 23-18", None),
    ],
)
def test_moves_in_columns(text, said):
    assert games(text) == [SIX]
    assert [said in problem for problem in only(text).problems] == [True] * bool(said)


def test_columns_that_cannot_be_settled_say_so():
    assert (
        "ambiguous: they stand in columns"
        in only("9-13    24-20   5-9\n21-17   10-15   28-24\n12-16   25-21   8-12").problems[0]
    )
    assert "their order is not clear" in only("10-15   6-10   1-6\n21-18   17-13  23-18").problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "I like 11-15, 9-13 and 10-14 as openings.",
        "Black could have drawn by 15-19 24x15 10x19.",
        "Pages 10-15 cover rounds 1-3, and 21-17 was the score.",
        "3 7 12 19 33 41",
        "Black 3, White 2",
        "The white king on 6 is trapped, as are the men on 9, 13 and 17 now.",
    ],
)
def test_words_about_moves_are_not_a_game(text):
    with pytest.raises(PdnError, match="No games"):
        read_pdn(text)


@pytest.mark.parametrize(
    "text",
    ["1. 10-15 2l-17 2. 6-10 22-18 3. 1-6", "1. 10-15 then 2. 6-10 22-18 3. 1-6", "10-15 21-18\n\n9-14 22-17 1-32"],
)
def test_a_game_does_not_pick_up_again_after_a_move_is_lost(text):
    assert games(text) == ["10-15"]
    assert only(text).problems


@pytest.mark.parametrize(
    ("tags", "moves", "variant", "fen"),
    [
        ('[Variant "American/English"]', "c3-d4", "english", None),
        ('[Variant "American Checkers"][GameType "32"]', "11-15", "english", None),
        ('[Variant "Checkers"]', "11-15", "english", None),
        ('[Variant "Pool"][GameType "27"][P1 "a"]', "c3-d4", "pool", None),
        ('[Variant "English"][P1 "a"][FEN "W:W22,K30:B1:H0:F1"]', "c3-d4", "english", "B:W32:BK3,11"),
        ('[Variant "From Position"][GameType "99"][FEN "B:W28:B7"]', "7-11", "international", "B:W28:B7"),
        ('[GameType "26"][FEN "?"]', "c3-d4", "brazilian", None),
        ('[GameType "21,B,0,0,N1,0"]', "11-15", "english", None),
        ('[GameType "20,W,0,0,N2,0"][FEN "W:W:W28:B7"]', "28-22", "international", "W:W28:B7"),
        ('[GameType "21"][FEN "W:W22,K30"]', "", "english", "W:W22,K30:B"),
        ('[GameType "21"][FEN "W:B1-2"]', "", "english", "W:W:B1,2"),
        ('[GameType "21"][FEN "W22:B1"]', "22-18", "english", "W:W22:B1"),
        ('[GameType "21"][FEN "W:W22,B1"]', "22-18", "english", "W:W22:B1"),
        ('[GameType "21"][FEN "?:W22:B1"]', "22-18", "english", "W:W22:B1"),
        ('[GameType "23,B,8,8,A1,1"][FEN "B:Wh8:Bc3"]', "", "pool", "B:W29:B11"),
        ('[GameType "23,B,8,8,A1,1"][FEN "B:Wh8:Bc3"]', "c3-d4", "pool", "B:W29:B11"),
        ('[GameType "25,W,8,8,A0,1"][FEN "W:Wf3:Ba8"]', "fe4", "russian", "W:Wc3:Bh8"),
    ],
)
def test_exporters_headers(tags, moves, variant, fen):
    record = only(f"{tags}\n{moves} *")
    assert (record.rules.variant, len(record.game.moves), record.problems) == (variant, len(moves.split()), [])
    assert record.game.start_fen == (fen or Game(Rules.named(variant)).fen)


def test_jamaican_players_keep_their_colours():
    record = only('[Black "First"][White "Second"][GameType "23,B,8,8,A1,1"] 1. c3-d4 1-0')
    assert (record.tags["Black"], main_line(record)) == ("First", ["11-15"])


@pytest.mark.parametrize(("variant", "first"), [("Russian", "White"), ("American/English", "Black"), ("Pool", "Black")])
def test_p1_is_whoever_moves_first(variant, first):
    assert only(f'[P1 "a"][P2 "b"][Variant "{variant}"] 1. c3-d4').tags[first] == "a"


@pytest.mark.parametrize(
    ("tags", "name"),
    [
        ('[GameType "96"]', "Breakthrough"),
        ('[GameType "97"]', "Frysk!"),
        ('[GameType "98"]', "Antidraughts"),
        ('[GameType "40,W,10,10,N2,0"]', "Frisian"),
        ('[GameType "99"][Variant "Frisian"]', "Frisian"),
        ('[Variant "Russian giveaway"]', "Russian Giveaway"),
    ],
)
def test_other_games_are_refused_by_name(tags, name):
    assert f"rules ({name})" in only(f"{tags} 1. 32-28 *").problems[0]


def test_one_line_with_wide_gaps_is_not_taken_for_columns():
    wide, narrow = (only(gap.join(["11-15", "23-19", "8-11", "22-17", "1-32"])) for gap in (" " * 6, " "))
    assert (main_line(wide), wide.problems) == (main_line(narrow), narrow.problems)
    assert len(wide.problems) == 1
