cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.evaluation.evaluator cimport Evaluator
from crownhead.engine.tablebase.counts cimport EndingCounts
from crownhead.engine.tablebase.wdl cimport Tablebase
from crownhead.engine.search.transpositions cimport Transpositions
from crownhead.rules.movegen cimport MoveGenerator, u64

cdef int WIN, PROVEN, KNOWN, TABLE_WIN, LARGE_TABLE_WIN, NOT_LOADED, MOST_PLIES, OPEN, PAST, TRIED, BARRED, NO_LIMIT
cdef int USUAL_DEFICIT, LEAST_DEFICIT, MOST_DEFICIT
cdef int UNLIKELY, SMALL_ENDING, FUTILE_DEPTH, SHALLOWER, DECISIVE, DRAWISH
cdef u64 WORD, MIX_A, MIX_B, MIX_C

@cython.locals(key=u64)
cdef u64 position_key(u64 own, u64 enemy, u64 kings, bint light) noexcept

@cython.final
cdef class Searcher:
    cdef readonly MoveGenerator moves
    cdef Evaluator evaluator
    cdef readonly Transpositions table
    cdef Tablebase endings
    cdef readonly EndingCounts counts
    cdef readonly int ending_pieces
    cdef bint root_in_endings, practical
    cdef bint use_history, use_context, extend_forced, extend_threats
    cdef int probcut_margin, probcut_capture, probcut_base, futility_margin, table_margin
    cdef int lmp_margin, lmp_depth, deficit_reductions, unreduced, quiet_limit
    cdef const unsigned short[::1] reductions
    cdef unsigned short[::1] history
    cdef int noise, oversight, carelessness, king_worth
    cdef u64 seed

    cdef readonly long long nodes, first_move_nodes
    cdef readonly int score
    cdef int ply, root_hint, favourite, head_start
    cdef bint root_light
    cdef public list barred

    cdef u64[128] own, enemy, kings, slot
    cdef u64[256] keys
    cdef u64[128] drawn
    cdef int drawn_count
    cdef int[128] quiet, ending_left, depth, alpha, beta, floor, full_depth, hint, standing
    cdef int[128] first, last, current, tried, best, best_move, next_depth, line_length
    cdef bint[128] captures, scouting, calm
    cdef int[::1] lines

    cpdef void begin(self, int depth, int alpha, int beta, int hint) noexcept

    @cython.locals(ply=int, score=int)
    cpdef bint run(self, long long limit) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint, depth=int, key=u64, left=int, back=int, score=int, i=int)
    cdef int enter(self, int ply) noexcept

    @cython.locals(score=int, lack=int)
    cdef int stored_score(self, int ply) noexcept

    cdef bint is_too_slow(self, int ply, int score) noexcept
    cdef int final_score(self, int ply, bint stuck) noexcept

    @cython.locals(is_scout=bint, pieces=int)
    cdef bint may_prune(self, int ply) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint)
    cdef bint is_calm(self, int ply) noexcept

    cdef bint is_promising(self, int ply) noexcept
    cdef int probcut_lead(self, int ply, int depth) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint, hope=int)
    cdef bint prunes_late_move(self, int ply, bint late) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint, result=int, must_capture=bint, win=int, score=int)
    cdef int look_up(self, int ply) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint, score=int)
    cdef int settle(self, int ply) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, light=bint, depth=int)
    cdef int expand(self, int ply) noexcept

    @cython.locals(i=int, taken=u64, rank=int, hint=int)
    cdef void rank_moves(self, int ply) noexcept

    cdef void bar_root_moves(self) noexcept

    @cython.locals(choice=int, top=cython.longlong, i=int, rank=cython.longlong, depth=int, tried=int, late=bint)
    cdef int next_move(self, int ply) noexcept

    @cython.locals(size=int, child=int, key=u64, deficit=int)
    cdef int reduction(self, int ply) noexcept

    @cython.locals(start=u64, end=u64, taken=u64, was_king=bint, dark=u64, light=u64)
    cdef void play(self, int ply, int move) noexcept

    cdef int descend(self, int ply, int depth, bint scouting) noexcept
    cdef int handicap(self, int ply) noexcept

    @cython.locals(move=int)
    cdef int receive(self, int ply, int score) noexcept

    @cython.locals(best=int, depth=int, improved=bint, margin=int, stored=int)
    cdef int leave(self, int ply) noexcept

    @cython.locals(i=int, best=bint)
    cdef void learn(self, int ply) noexcept

    cdef void average(self, int at, bint best, int rate) noexcept

    @cython.locals(start=u64, near=u64, key=u64)
    cdef int context_index(self, int ply, int move) noexcept

    cdef int history_index(self, int ply, int move) noexcept

    @cython.locals(length=int, i=int)
    cdef void extend_line(self, int ply, int move) noexcept

    cdef int standing_score(self, int ply) noexcept

    @cython.locals(key=u64, score=int, size=int, spread=int)
    cdef int estimate(self, int ply) noexcept

    @cython.locals(moved=u64, facing=u64, rate=int, i=int)
    cdef bint overlooks(self, int ply) noexcept

    @cython.locals(own=u64, enemy=u64, kings=u64, lead=int)
    cdef int misjudgement(self, int ply) noexcept

    cdef int chance(self, int ply, u64 mix, int outcomes) noexcept
    cdef bint is_light(self, int ply) noexcept
