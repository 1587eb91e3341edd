cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.search cimport searcher as search
from crownhead.engine.search.searcher cimport Searcher
from crownhead.rules.movegen cimport MoveGenerator, u64

cdef int WIN, KNOWN, NOT_LOADED, SEARCHED, STRAYED, FORCED, LAST
cdef int STRAY_PERCENT, HOPELESS, QUIET_DRAW, SOLVED_PLIES, SOLVED_SCORE, LONGEST, ENDING
cdef u64 WORD

@cython.final
cdef class Playout:
    cdef MoveGenerator moves
    cdef u64 state
    cdef readonly u64 own, enemy, kings
    cdef readonly bint light
    cdef int quiet, choice, score
    cdef u64[64] seen
    cdef readonly u64[::1] words
    cdef readonly int rows

    @cython.locals(state=u64)
    cdef int below(self, int outcomes) noexcept

    cpdef void set_up(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(count=int)
    cpdef void wander(self, int plies) noexcept

    cpdef int count_moves(self) noexcept

    @cython.locals(start=u64, taken=u64, own=u64)
    cdef void play(self, int move) noexcept

    @cython.locals(key=u64, back=int)
    cdef bint is_stalled(self) noexcept

    cdef int solved(self, Searcher searcher) noexcept

    @cython.locals(back=int, depth=int, over=bint)
    cpdef int think(self, Searcher searcher, int nodes) noexcept

    @cython.locals(at=Py_ssize_t, word=u64)
    cdef void record(self, bint calm, int score, int kind) noexcept

    @cython.locals(count=int, score=int, calm=bint, strays=bint, first=int, lead=int)
    cpdef void teach(self, Searcher searcher, int nodes, int ending_nodes, int balanced, bint thorough) noexcept

    @cython.locals(count=int, result=int, calm=bint, ply=int)
    cdef void read_tables(self, Searcher searcher) noexcept

    @cython.locals(count=int, ply=int, sign=int, score=int, before=int)
    cpdef int contest(self, Searcher first, Searcher second, int nodes) noexcept
