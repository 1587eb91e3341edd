cimport cython

from crownhead.engine cimport intrinsics as bits
from crownhead.engine.tablebase.solver cimport Solver
from crownhead.engine.tablebase.wdl cimport Tablebase
from crownhead.rules.movegen cimport u64

@cython.locals(index=int, code=int, cell=int, light=bint, longest=int, own=u64, enemy=u64, kings=u64, value=int)
cpdef int record(Solver solver, Tablebase tables) noexcept

@cython.locals(index=int)
cpdef void tally(Solver solver, Tablebase tables, long long[::1] counts) noexcept
