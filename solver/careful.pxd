cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Dice
from solver.choices cimport Choices
from solver.routes cimport Routes
from solver.worlds cimport World

@cython.final
cdef class CarefulPlayer:
    cdef World world
    cdef Choices choices
    cdef Routes routes
    cdef Dice dice
    cdef int losses[MOST_CHOICES]
    cdef bint in_running[MOST_CHOICES]
    cdef bint loses_here[MOST_CHOICES]
    cdef int choose(self, Board table, Piles piles) noexcept nogil
    cdef int _first_to_win(self) noexcept nogil
    cdef int _weigh(self, int wanted) noexcept nogil
    cdef bint _judge(self) noexcept nogil
    cdef int _cost(self, int index) noexcept nogil
    cdef int _drop_stragglers(self, int best) noexcept nogil
