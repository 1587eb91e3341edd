cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.solver cimport Solver
from crownhead.engine.tables cimport Tables
from crownhead.rules.movegen cimport u64

@cython.locals(index=int, cell=int, longest=int, own=u64, enemy=u64, kings=u64, value=int)
cpdef int record(Solver solver, Tables tables) noexcept

@cython.locals(index=int)
cpdef void tally(Solver solver, Tables tables, long long[::1] counts) noexcept
