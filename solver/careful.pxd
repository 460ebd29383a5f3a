cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Dice
from solver.choices cimport Choices
from solver.worlds cimport World

@cython.final
cdef class CarefulPlayer:
    cdef World world
    cdef Choices choices
    cdef Dice dice
    cdef int losses[MOST_CHOICES]
    cdef int choose(self, Board table, Piles piles) noexcept nogil
    cdef int _weigh(self) noexcept nogil
