cimport cython
from solver.native cimport *

@cython.final
cdef class Board:
    cdef bint wraps, by_suit
    cdef Cards fillers, face_up, bottoms, buried_kings
    cdef Cards beneath[64]
    cdef Cards column[64]
    cdef int hidden_under[64]
    cdef Piles start
    cdef Layout layout
    cdef Board copy(self)
    cdef void lay_out(self) noexcept nogil
    cdef void take_up(self, Board other, Piles piles) noexcept nogil
    cdef void _deal(self, int pile, Card card, bint face_up) noexcept nogil
    cdef list spell(self, Line backwards)
    cdef Cards takers(self, Card card) noexcept nogil
    cdef Cards safe_home(self, Sets sets) noexcept nogil
    cdef Sets advance(self, Sets sets, Move move) noexcept nogil
    cdef int pile_of(self, Piles piles, Card card) noexcept nogil
    cdef Cards targets(self, Piles piles, Card card) noexcept nogil
    cdef Cards movers(self, Piles piles) noexcept nogil
    cdef Piles play(self, Piles piles, Move move) noexcept nogil
    cdef bint is_won(self, Piles piles) noexcept nogil
