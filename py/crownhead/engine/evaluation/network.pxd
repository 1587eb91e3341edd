cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.rules.movegen cimport u64

@cython.final
cdef class Network:
    cdef const unsigned char *patterns  # first, which puts the arrays on a vector's boundary
    cdef short[1152] sums
    cdef short[164160] first
    cdef int[8192] second
    cdef int[64] second_bias, third
    cdef unsigned short[16] pattern
    cdef bytes kept
    cdef int[64] coming, going, phase, layer
    cdef int[512] row
    cdef u64[8] own, enemy, kings
    cdef u64 odd_rows
    cdef int[8] situation
    cdef int king_prior, windows, layer_size, empty_row

    @cython.locals(pieces=int, lead=int, situation=int, view=int, score=int)
    cpdef int evaluate(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(old_own=u64, old_enemy=u64, old_kings=u64, changed=u64, left=u64, comers=int, goers=int, pair=int)
    @cython.locals(length=Py_ssize_t, to=Py_ssize_t, plus=Py_ssize_t, minus=Py_ssize_t, i=Py_ssize_t)
    @cython.locals(light=bint, layer_at=int)
    cdef void update(self, u64 own, u64 enemy, u64 kings, int view, int situation) noexcept

    cdef int row_of(self, int at, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(width=Py_ssize_t, base=Py_ssize_t, unit=Py_ssize_t, window=Py_ssize_t, at=Py_ssize_t)
    @cython.locals(local=short[16], hidden=int[16], code=cython.ushort, left=u64, value=int, total=int)
    @cython.locals(lanes=cython.ushort[8], signs=cython.ushort, row=Py_ssize_t, lane=Py_ssize_t)
    @cython.locals(low=u64, high=u64, word=u64)
    cdef int output(self, int view, int phase) noexcept
