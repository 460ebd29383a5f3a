cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.keyset cimport KeySet

@cython.final
cdef class Choices:
    cdef Board board
    cdef KeySet seen
    cdef int length, queued
    cdef Choice found[MOST_CHOICES]
    cdef Cards targets[64]
    cdef int queue[MOST_ARRANGEMENTS]
    cdef void find(self) noexcept nogil
    cdef Piles after(self, int index) noexcept nogil
    cdef Line backwards(self, int index) noexcept nogil
    cdef void _look(self, int index) noexcept nogil
    cdef void _add(self, Piles piles, Move move, int shuffles) noexcept nogil
    cdef int _appeal(self, Piles piles, Move move) noexcept nogil
    cdef bint _is_uncontested(self, Piles piles, Move move) noexcept nogil
    cdef Piles _shuffled(self, int index) noexcept nogil
