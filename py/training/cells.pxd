cimport cython

from crownhead.engine.solver cimport Solver
from crownhead.engine.tables cimport Tables

@cython.locals(index=int, cell=int, longest=int)
cpdef int record(Solver solver, Tables tables) noexcept

@cython.locals(index=int)
cpdef void tally(Solver solver, Tables tables, long long[::1] counts) noexcept
