cimport cython
from solver.native cimport *
from solver.board cimport Board

@cython.final
cdef class Replay:
    cdef Board board
    cdef Line pending, played
    cdef bint wins(self, Piles piles) noexcept nogil
    cdef Move _nearest(self, Piles piles, Move planned) noexcept nogil
