cimport cython

ctypedef unsigned long long u64

cdef int MOST_STEPS

cdef u64 ahead(u64 bits, int direction) noexcept
cdef u64 behind(u64 bits, int direction) noexcept
cdef u64 lowest(u64 bits) noexcept

@cython.final
cdef class MoveGenerator:
    cdef readonly u64 board, dark_back_row, light_back_row
    cdef readonly bint captures_optional, men_capture_backwards, men_capture_kings, flying_kings
    cdef readonly bint far_row_stops, far_row_crowns, ranks_captures
    cdef readonly bint ranks_by_length, ranks_by_king, ranks_by_kings_taken, ranks_by_earliest_king

    cdef public int top
    cdef readonly int capacity
    cdef readonly u64[::1] start, end, taken, kings
    cdef long long[::1] order

    cdef u64[::1] landings, victims
    cdef u64 origin, empty, all_kings, far_row, best_rank
    cdef int first_capture
    cdef bint tracing
    cdef list traced

    @cython.locals(captures=bint)
    cpdef bint generate(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(empty=u64, own_kings=u64, men=u64, prey=u64, found=u64, direction=int, room=u64, reach=u64)
    cpdef u64 capturers(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(empty=u64, ups=u64, downs=u64)
    cdef bint can_move(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(empty=u64, men=u64, step=int, ends=u64, end=u64, movers=u64, start=u64, direction=int)
    cdef void push_steps(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(movers=u64, forwards=int)
    cdef bint push_captures(self, u64 own, u64 enemy, u64 kings, bint light) noexcept

    @cython.locals(jumped=bint, direction=int, victim=u64, landing=u64, crowned=bint, goes_on=bint)
    cdef bint jump_as_man(self, u64 at, u64 prey, u64 taken, int hops, int directions) noexcept

    @cython.locals(jumped=bint, direction=int, victim=u64, nearest=u64, landing=u64, goes_on=bint)
    cdef bint jump_as_king(self, u64 at, u64 prey, u64 taken, int hops) noexcept

    @cython.locals(rank=u64, i=int, kings=u64)
    cdef void finish_capture(self, u64 end, u64 taken, int hops, bint as_king) noexcept

    @cython.locals(kings_taken=u64, sequence=u64, hop=int, is_king=bint, rank=u64)
    cdef u64 capture_rank(self, int hops) noexcept

    @cython.locals(top=int)
    cdef void push(self, u64 start, u64 end, u64 taken, u64 kings) noexcept

    cdef void grow(self) noexcept
    cdef void trace(self, int hops) noexcept

    @cython.locals(base=int, i=int)
    cpdef list routes(self, u64 own, u64 enemy, u64 kings, bint light)

    @cython.locals(base=int, leaves=u64, i=int, moved=u64)
    cpdef u64 perft(self, u64 own, u64 enemy, u64 kings, bint light, int depth) noexcept
