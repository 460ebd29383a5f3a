cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget

@cython.final
cdef class Shortening:
    cdef Board board
    cdef Budget budget
    cdef Line line, pending, played
    cdef Line shorten(self, Line line) noexcept nogil
    cdef bint _drops(self, Piles piles, int index) noexcept nogil
    cdef bint _replaces(self, Piles piles, int index, int dropped) noexcept nogil
    cdef bint _plays_out(self, Piles piles) noexcept nogil
    cdef Move _nearest(self, Piles piles, Move planned) noexcept nogil
