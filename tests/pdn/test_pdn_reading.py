"""What the standard allows, and what real collections contain."""

import pytest

from crownhead import PdnError, Rules, read_pdn, write_pdn
from crownhead.pdn.limits import DEEPEST_NESTING, LARGEST_FILE
from trees import main_line, shape

OPENING = ["11-15", "22-18", "15x22", "25x18"]
MOVES = "1. 11-15 22-18 2. 15x22 25x18"
# Dark's man on 2 can reach 18 by 9 or by 11.
FORK = '[GameType "21"]\n[FEN "B:W6,7,14,15,32:B2,4"]\n'


def only(text, rules=None):
    [record] = read_pdn(text, rules)
    return record


@pytest.mark.parametrize(
    "text",
    [
        MOVES,
        "11-15 22-18 15x22 25x18",
        "1.11-15 22-18 2.15:22 25:18 *",
        "01. 11 - 15 22- 18 02. 15X22 25×18 1-0",
        "1. 11–15 22—18 2. 15−22 25-18 ½-½",
        "1. 11x15 22x18 2. 15x22 25x18 2-0",
        "1. 11-15 1... 22-18 2. 15x22 2. ... 25x18 0-0",
        "1 11-15, 22-18; 2 15x22, 25x18.",
        "% a remark\n1. 11-\n15 22-18 % another\n2. 15x22\u00a025x18\n\x1a",
        f'My games 1-20, 1990-91\n\n[Event "x"]\n{MOVES} *\n\nThe end',
        f"Games 1-20\n{MOVES}",
    ],
)
def test_spellings_of_the_same_moves(text):
    record = only(text)
    assert (main_line(record), record.problems, record.root.comment) == (OPENING, [], "")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Müller – Жуков") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("cp1252", "Éric Müller, 69° “torneo”"),
        ("cp1251", "Блиндер Б."),
        ("cp1250", "Łukasz Wałęsa, Jiří Dvořák"),
        ("cp1257", "Kęstutis Jankūnas, Laimonis Zālītis, Rīga"),
    ],
)
def test_encodings_and_line_ends(encoding, name, ending):
    text = f'[White "{name}"]\n\n% remark\n{MOVES} *\n\n[White "b"]\n1. 11-20 *\n'
    first, second = read_pdn(text.replace("\n", ending).encode(encoding))
    assert (first.tags, main_line(first)) == ({"White": name}, OPENING)
    assert second.problems[0].startswith("Line 7, game 2, move 1: 11-20 is not legal here.")


def test_a_file_pasted_together_from_two_encodings_keeps_its_games():
    game = '[White "Müller"] 1. 11–15 22–18 2. 15×22 25×18 ½–½\n'
    records = read_pdn(game.encode("cp1252") + game.encode("utf-8-sig"))
    assert [(main_line(record), record.result, record.problems) for record in records] == [(OPENING, "1/2-1/2", [])] * 2
    assert records[0].tags["White"] == "Müller"


def test_names_late_in_a_large_file_decide_its_encoding():
    data = b"% a remark\n" * 40_000 + '[White "Блиндер Борис"] *'.encode("cp1251")
    assert only(data).tags["White"] == "Блиндер Борис"


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (r'[Event "a \"b\" \\ ]"]', 'a "b" \\ ]'),
        ("[event “a b”]", "a b"),
        ('[ EVENT   "a" ]', "a"),
        ('[Event "The "Big" one"]', 'The "Big" one'),
        ('[Event "C:\\games\\"]', "C:\\games\\"),
        ("[Event Open 1999]", "Open 1999"),
        ('[Event "a"', "a"),
        ('[Event "a"]\n[Event "a"]', "a"),
    ],
)
def test_tags_as_typed(line, value):
    record = only(f'{line}\n[Round "1"]\n{MOVES}')
    assert (record.tags, main_line(record), record.problems) == ({"Event": value, "Round": "1"}, OPENING, [])


@pytest.mark.parametrize(
    "words", ["{a note}", "a note", f'[Annotator "{"a" * 5000}"]'], ids=["comment", "stray", "long"]
)
def test_words_among_the_tags_do_not_split_a_game(words):
    record = only(f'[FEN "B:W32:B1"]\n{words}\n[Event "a"]\n1. 1-5 *')
    assert (record.game.fen, record.tags["Event"]) == ("W:W32:B5", "a")
    assert words.strip("{}") == record.root.comment


def test_a_tag_repeated_with_another_value_is_reported():
    record = only(f'[Event "a"]\n[Event "b"]\n{MOVES}')
    assert record.tags == {"Event": "a"}
    assert record.problems == ["Line 2, game 1: The Event tag is given twice. The second, “b”, was left out."]


def test_a_move_is_not_taken_for_a_result():
    record = only('[FEN "W:WK1:B36"]\n1. 1-18 36-41 1-1')
    assert (main_line(record), record.tags["Result"], record.result) == (["1-18", "36-41"], "1-1", "1/2-1/2")


def test_annotations_comments_and_variations():
    record = only(
        "{Start} 1. 11-15!? $14 {a\n  b [%clk 0:01:00]} ({Or} 1. 9-13(?) 22-18 (1... 21-17 {c})) 22-18 1-0 {d}"
    )
    main, other = record.root.children
    assert (record.root.comment, main.mark, main.nags, main.comment) == ("Start", "!?", (14,), "a b [%clk 0:01:00]")
    assert (other.intro, other.mark, [node.text for node in other.children]) == ("Or", "(?)", ["22-18", "21-17"])
    assert (other.children[1].comment, main.children[0].comment, record.problems) == ("c", "d", [])


def test_a_star_on_a_move_marks_it_forced():
    record = only("1. 11-15 22-18 2. 15x22* 25x18*")
    assert (main_line(record), record.root.line()[3].nags) == (OPENING, (7,))


@pytest.mark.parametrize(
    "text",
    [
        f"{MOVES} {MOVES}",
        f'[Event "a"]\n{MOVES}\n[Event "b"]\n{MOVES}',
        f'[Event "a"] {MOVES} 1-0 [Event "b"] {MOVES} 0-1',
        f'[Event "a"]\n{MOVES} {{never closed\n\n[Event "b"]\n{{closed}} {MOVES}',
        f'[Event "a"]\n{MOVES} (2... 26x17\n\n[Event "b"]\n{MOVES}',
    ],
)
def test_where_one_game_ends_and_the_next_begins(text):
    first, second = read_pdn(text)
    assert (main_line(first), main_line(second), second.problems) == (OPENING, OPENING, [])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_problems_with_no_moves_and_no_terminator(gap):
    records = read_pdn(gap.join(f'[Event "{square}"]\n[FEN "W:W{square}:B1."]' for square in (20, 21, 22)))
    assert [record.game.fen for record in records] == ["W:W20:B1", "W:W21:B1", "W:W22:B1"]


@pytest.mark.parametrize(
    ("fen", "read"),
    [
        ("?:B1-2:W31-32.", "B:W31,32:B1,2"),
        ("W:W:BK5", "W:W:BK5"),
        ("W::BK5", "W:W:BK5"),
        ("W:Wa1,Kc3:Bb8", "W:WKc3,a1:Bb8"),
    ],
)
def test_positions(fen, read):
    record = only(f'[FEN "{fen}"] *')
    assert (record.game.fen, record.problems) == (read, [])


def test_a_man_on_its_crowning_row_is_crowned():
    record = only('[FEN "W:W1:B12"] *')
    assert record.game.fen == "W:WK1:B12"
    assert record.problems == ["Line 1, game 1: The man on 1 is on its crowning row, so it was made a king."]


def test_a_position_set_up_in_mid_game():
    record = only('1. 11-15 22-11 /FEN "B:W18:B15"/ 15x22 *')
    assert [node.text for node in record.root.line()] == ["", "11-15", "", "15x22"]
    assert record.game.fen == "W:W:B22"
    assert shape(only(write_pdn([record]))) == shape(record)


@pytest.mark.parametrize("moves", ["1. 2x9 9x18 32-27", "1. 2-9 ... 2. 9-18 32-27", "1. 2x9x18 32-27"])
def test_a_multiple_jump_written_hop_by_hop(moves):
    record = only(FORK + moves)
    assert (main_line(record), record.problems) == (["2x9x18", "32-27"], [])


@pytest.mark.parametrize(("later", "route"), [("6-1", "2x11x18"), ("7-3", "2x9x18")])
def test_later_moves_settle_an_ambiguous_capture(later, route):
    record = only(f"{FORK}1. 2x18 32-28 2. 18-22 {later}")
    assert (main_line(record), record.problems) == ([route, "32-28", "18-22", later], [])
    assert f"1. {route} " in write_pdn([record])


def test_an_ambiguous_capture_that_nothing_settles_is_reported():
    [problem] = only(f"{FORK}1. 2x18 32-28").problems
    assert problem.startswith("Line 3, game 1, move 1: 2x18 is ambiguous: it could be 2x9x18 or 2x11x18,")


def test_routes_with_the_same_result_are_not_ambiguous():
    record = only('[GameType "21"][FEN "B:W6,7,14,15:BK2"] 1. 2x2 *')
    assert (record.game.fen, record.problems) == ("W:W:BK2", [])


def test_play_past_an_automatic_draw_is_kept():
    record = only('[GameType "21"][FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 25)
    assert (len(record.game.moves), record.problems) == (100, [])


def test_one_illegal_move_costs_only_the_rest_of_its_game():
    games = [f'[Round "{number}"]\n{MOVES} *\n' for number in range(200)]
    games[140] = '[Round "x"]\n1. 11-15 22-18\n2. 9-13 {why} 18x11 *\n'
    records = read_pdn("".join(games))
    damaged = records.pop(140)
    assert damaged.problems == ["Line 283, game 141, move 2: 9-13 is not legal here. You must jump when you can."]
    assert main_line(damaged) == OPENING[:2]
    assert damaged.root.line()[-1].comment == "Not read: 9-13 {why} 18x11"
    assert [(main_line(record), record.problems) for record in records] == [(OPENING, [])] * 199


def test_an_illegal_variation_stays_as_words():
    record = only("1. 11-15 (1. 11-20 22-18) 22-18")
    assert (main_line(record), record.root.children[0].comment) == (OPENING[:2], "(1. 11-20 22-18)")
    assert "11-20 is not legal here" in record.problems[0]


def test_stray_text_is_kept_and_reported():
    record = only('[Event "a"]\n1. 11-15 best move 22-18')
    assert (main_line(record), record.root.children[0].comment) == (OPENING[:2], "best move")
    assert record.problems == ["Line 2, game 1: “best move” is not a move. It was kept as a comment."]


@pytest.mark.parametrize(
    ("text", "variant", "moves"),
    [
        ("1. 11-15", "english", ["11-15"]),
        ("1. c3-d4", "russian", ["c3-d4"]),
        ("1.a3b4 b6a5", "russian", ["a3-b4", "b6-a5"]),
        ("1. с3-d4 f6-е5 2. d4хf6", "russian", ["c3-d4", "f6-e5", "d4xf6"]),
        ("1. 32-28", "international", ["32-28"]),
        ('[GameType "24"] 1. 10-13 23-20', "spanish", ["10-13", "23-20"]),
        ('[GameType "28,W,8,8,N1,1"] 1. 10-13 23-20', "spanish", ["10-13", "23-20"]),
        ('[GameType "24"] 1. 23-20 10-13', "spanish", ["10-13", "23-20"]),
        ('[Variant "Portuguese"][GameType "31"] 1. c3-b4 f6-g5', "spanish", ["10-13", "23-20"]),
        ('[Event "Damas Clássicas"] 1. 10-14', "spanish", ["10-14"]),
        ('[GameType "29"] 1. c3-d4', "czech", ["c3-d4"]),
        ("1. 21-18", "italian", ["21-18"]),
        ('[FEN "B:W14,32:B18"] 1. 18x9', "pool", ["18x9"]),
        ('[Event "Brazil Open"] 1. c3-d4', "brazilian", ["c3-d4"]),
        ('[Variant "Pool checkers"] 1. 11-15', "pool", ["11-15"]),
        ('[GameType "21"] 1. c3-d4 f6-e5', "english", ["11-15", "22-18"]),
        ('[GameType "23,W,8,8,A0,0"] 1. c3-d4', "pool", ["11-15"]),
        ('[GameType "20,W,10,10,N1,0"] 1. 32-28', "international", ["32-28"]),
        # The last move leaves a backward capture untaken.
        ('[FEN "B:Bd4,a1:Wh8,c3"] 1. d4-e5 c3-d2', "english", ["15-18", "11-7"]),
    ],
)
def test_the_variant_is_read_or_inferred(text, variant, moves):
    record = only(text)
    assert (record.rules, main_line(record), record.problems) == (Rules.named(variant), moves, [])


def test_a_file_where_white_moves_first_has_its_players_exchanged():
    record = only('[White "First"][Black "Second"][GameType "21,W,8,8,A0,0"][FEN "W:Wc3:BKh8"] 1. c3-d4 1-0')
    assert (record.tags["Black"], record.game.start_fen, record.result) == ("First", "B:WK29:B11", "1-0")


def test_the_whole_file_decides_the_variant():
    fits_both, pool_only = '[FEN "B:W32:B1"] 1. 1-5 *\n', '[FEN "B:W14,32:B18"] 1. 18x9 *\n'
    assert {record.rules.variant for record in read_pdn(fits_both * 150 + pool_only)} == {"pool"}
    odd_one_out = read_pdn(f"{MOVES} *\n" * 5 + pool_only)[-1]
    assert (odd_one_out.rules.variant, len(odd_one_out.problems)) == ("english", 1)


def test_games_of_several_variants_in_one_file():
    records = read_pdn("1. 11-15 * 1. 32-28 * 1. c3-d4 * 1. 21-18 *")
    assert [record.rules.variant for record in records] == ["english", "international", "russian", "italian"]


def test_chosen_rules_replace_the_guess_but_not_a_declaration():
    guessed, declared = read_pdn('1. c3-d4 * [GameType "25"] 1. c3-d4 *', Rules.named("brazilian"))
    assert (guessed.rules.variant, declared.rules.variant) == ("brazilian", "russian")


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ('[GameType "40"]', "does not play this game’s rules (Frisian)"),
        ('[GameType "20"][Variant "Antidraughts"]', "(Antidraughts)"),
        ('[GameType "20,W,12,12,N2,0"]', "(GameType 20,W,12,12,N2,0)"),
        ('[HouseRules "huffing"]', "no house rule called “huffing”"),
        ('[FEN "W:W31,31:B1"]', "Square 31 has two pieces"),
    ],
)
def test_a_game_that_cannot_be_played_is_reported_and_kept(tags, cause):
    record = only(f"{tags}\n1. 32-28 {{text}} 19-23 *")
    assert (record.game.moves, len(record.problems)) == ([], 1)
    assert cause in record.problems[0]
    assert "1. 32-28 {text} 19-23 *" in write_pdn([record])


def test_no_rules_fit():
    records = read_pdn("1. 11-15 22-18 2. 1-32 *\n" * 5)
    assert [("rules are unknown" in each.problems[0], len(each.game.moves)) for each in records] == [(True, 0)] * 5


def test_nesting_up_to_the_limit():
    def nested(depth):
        return "11-15 " + "(11-16 " * depth + ")" * depth

    assert len(only(nested(DEEPEST_NESTING)).root.children) == DEEPEST_NESTING + 1
    with pytest.raises(PdnError, match="nested more than 200 deep"):
        read_pdn(nested(DEEPEST_NESTING + 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(LARGEST_FILE + 1), "larger than 64 MB"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (lambda: "Dear Sir, thank you for your letter.", "No games were found"),
        (lambda: "1-5 32-28 5-1 28-32 " * 60_000, "too long to read"),
    ],
)
def test_files_that_are_refused(make, cause):
    with pytest.raises(PdnError, match=cause):
        read_pdn(make())


def test_an_empty_file_has_no_games():
    assert read_pdn(b"") == read_pdn(" \n") == []
