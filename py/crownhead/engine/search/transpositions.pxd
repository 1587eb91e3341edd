cimport cython

from crownhead.rules.movegen cimport u64

@cython.final
cdef class Transpositions:
    cdef u64[::1] entries
    cdef u64 buckets, age
    cdef readonly unsigned short[::1] history
    cdef readonly int move, depth, score
    cdef readonly bint at_least, at_most

    @cython.locals(bucket=Py_ssize_t, slot=int, entry=u64)
    cpdef bint find(self, u64 key) noexcept

    @cython.locals(bucket=Py_ssize_t, slot=int, entry=u64, victim=int, least=int, worth=int)
    cpdef void store(self, u64 key, int move, int depth, int score, bint at_least, bint at_most) noexcept
