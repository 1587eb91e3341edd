cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.evaluation.network cimport Network
from crownhead.rules.movegen cimport u64

cdef int DECISIVE, DRAWISH

@cython.final
cdef class Evaluator:
    cdef Network network
    cdef bint learned
    cdef u64 board, centre, edge, left, right, long_diagonal, double_corners, dark_back_row, light_back_row
    cdef u64[4] row_digits
    cdef int[64] row, column
    cdef int last_row, king, full_board
    cdef bint flying_kings
    cdef u64[4096] memory

    @cython.locals(entry=u64, score=int)
    cpdef int recall(self, u64 key, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(score=int, size=int, plain=int)
    cpdef int evaluate(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    cdef int drawish(self, int score) noexcept

    @cython.locals(leader=u64, trailer=u64, pieces=int, large=bint)
    cpdef bint is_dead_draw(self, u64 own, u64 enemy, u64 kings) noexcept

    cdef bint can_hunt(self, u64 leader, u64 trailer) noexcept
    cdef int needed(self, u64 trailer_kings) noexcept

    @cython.locals(lead=int, left=int, score=int, guarded=u64, room=u64)
    cdef int hunt(self, u64 leader, u64 trailer) noexcept

    @cython.locals(pieces=int, lead=int, score=int, leader=u64, trailer=u64)
    cdef int by_hand(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(men=u64, empty=u64, rows=int, digit=int, guards=u64, steps=int, backed=int, score=int, tilt=int)
    cdef int placement(self, u64 own, u64 enemy, u64 kings, bint light, int pieces) noexcept

    @cython.locals(hunters=u64, total=int, at=int, nearest=int, prey=u64, to=int, rows=int, columns=int)
    cdef int pursuit(self, u64 leader, u64 trailer, u64 kings) noexcept
