cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.replay cimport Replay

@cython.final
cdef class Shortener:
    cdef Board board
    cdef Budget budget
    cdef Replay replay
    cdef Line line
    cdef Line shorten(self, Line line) noexcept nogil
    cdef bint _drops(self, Piles piles, int index) noexcept nogil
    cdef bint _replaces(self, Piles piles, int index, int dropped) noexcept nogil
