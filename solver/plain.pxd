cimport cython
from solver.native cimport *
from solver.blockades cimport Blockades
from solver.board cimport Board
from solver.budget cimport Budget
from solver.keyset cimport KeySet
from solver.support cimport Support

@cython.final
cdef class _Walk:
    cdef Board board
    cdef Budget budget
    cdef KeySet seen
    cdef bint incomplete
    cdef bint wins(self, Piles piles, int depth) noexcept nogil
    cdef bint _wins_with(self, Piles piles, Cards movers, int depth) noexcept nogil
