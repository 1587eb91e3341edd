cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.tablebase.blocks cimport BlockCache
from crownhead.rules.movegen cimport MoveGenerator, u64

cdef int LOST, NOT_LOADED

@cython.final
cdef class Tablebase:
    cdef readonly int most_pieces, spare_plies
    cdef readonly bint sure
    cdef public int large_pieces
    cdef BlockCache large
    cdef unsigned char* cells[625]
    cdef readonly object rules, folder
    cdef MoveGenerator moves
    cdef dict files
    cdef readonly dict inflated
    cdef int squares, men_squares
    cdef int[128] square
    cdef int[320] choose
    cdef bint[625] ready

    @cython.locals(base=int, best=int, i=int, moved=u64, code=int, cell=int)
    cpdef int result(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(ours=int)
    cdef int code(self, u64 own, u64 enemy, u64 kings) noexcept

    @cython.locals(index=int)
    cdef int index(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(rank=int, row=cython.Py_ssize_t)
    cdef int rank(self, u64 pieces, bint turned) noexcept

    cdef bint inflate(self, int code) noexcept
