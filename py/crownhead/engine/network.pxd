cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.rules.movegen cimport u64

cdef int SITUATIONS

@cython.final
cdef class Network:
    cdef short[72704] first
    cdef short[8192] second
    cdef int[32] second_bias, third
    cdef short[512] sums
    cdef short[256] active
    cdef int[32] hidden
    cdef int[128] square
    cdef u64[8] planes
    cdef u64 odd_rows
    cdef int[2] situation
    cdef int squares, king_prior, units
    cdef unsigned char blocks

    @cython.locals(pieces=int, lead=int, situation=int, score=int)
    cpdef int evaluate(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(changed=u64, at=int, sign=int)
    cdef void update(self, bint light, int plane, u64 pieces) noexcept

    @cython.locals(width=Py_ssize_t, to=Py_ssize_t, source=Py_ssize_t, i=Py_ssize_t)
    cdef void add(self, bint light, int feature, short sign) noexcept

    @cython.locals(width=Py_ssize_t, base=Py_ssize_t, i=Py_ssize_t, unit=Py_ssize_t)
    @cython.locals(a=int, b=int, c=int, d=int, value=int, total=int)
    cdef int output(self, bint light) noexcept
