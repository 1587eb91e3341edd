cimport cython

@cython.final
cdef class BlockCache:
    cdef readonly int pieces, capacity, reads, failures
    cdef readonly object board, folder
    cdef readonly unsigned char[::1] cells
    cdef dict materials, indexes
    cdef int[625] first_block
    cdef bint[625] present
    cdef int[::1] slot_of, block_in
    cdef int next_slot

    @cython.locals(at=Py_ssize_t)
    cdef int value(self, int code, int cell) noexcept

    @cython.locals(block=int, at=Py_ssize_t)
    cdef Py_ssize_t place(self, int code, int cell) noexcept

    cdef bint load(self, int code, int number) noexcept
