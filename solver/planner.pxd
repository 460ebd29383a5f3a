cimport cython
from solver.native cimport *
from solver.blockades cimport Blockades
from solver.board cimport Board
from solver.budget cimport Budget, Dice
from solver.keyset cimport KeySet
from solver.support cimport Support
from solver.spans cimport widen

@cython.final
cdef class Planner:
    cdef Board board
    cdef Budget budget
    cdef Dice dice
    cdef Blockades blockades
    cdef Support support
    cdef KeySet won
    cdef int noise
    cdef int blame[64]
    cdef int earliness[64]
    cdef void restart(self) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef bint has_plan(self, Sets sets) noexcept nogil
    cdef bint is_blocked(self, Sets sets) noexcept nogil
    cdef bint wins(self, Sets sets) noexcept nogil
    cdef int appeal(self, Sets sets, Card card, bint goes_home) noexcept nogil
    cdef Move _choose(self, Sets sets) noexcept nogil
    cdef bint _learns(self, Sets sets) noexcept nogil
