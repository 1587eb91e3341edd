cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.rules.movegen cimport u64
from libc cimport math

cdef float LOGIT, PATTERN_DECAY

@cython.final
cdef class Backpropagation:
    cdef float[::1] dense, gradient, turned, patterns, wear
    cdef int[512] inputs
    cdef int[64] phases, layers, on
    cdef int[4544] codes
    cdef Py_ssize_t[16] entries
    cdef float[128] active
    cdef float[16] hidden
    cdef u64 odd_rows
    cdef Py_ssize_t first_at, second_at, bias_at, third_at, phase
    cdef int king, windows, count
    cdef unsigned char blocks

    @cython.locals(row=Py_ssize_t, error=float, total=double)
    cpdef double run(self, const u64[::1] words, float pattern_rate, bint learn) noexcept

    @cython.locals(now=u64[4], left=u64, plane=int, pieces=int, lead=int, situation=int, count=int, code=int[16])
    @cython.locals(j=int, i=Py_ssize_t, at=Py_ssize_t)
    cdef void find_inputs(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(width=Py_ssize_t, block=Py_ssize_t, j=Py_ssize_t, i=Py_ssize_t, at=Py_ssize_t, unit=Py_ssize_t)
    @cython.locals(sums=float[32], even=float[16], odd=float[16], zero=float, logit=float, lead=int, a=float, b=float)
    cpdef float forward(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(width=Py_ssize_t, block=Py_ssize_t, j=Py_ssize_t, i=Py_ssize_t, at=Py_ssize_t, unit=Py_ssize_t)
    @cython.locals(blame=float[16], sums=float[32], part=float[32], zero=float, size=float, step=float, a=float)
    cdef void backward(self, float error, float pattern_rate) noexcept
