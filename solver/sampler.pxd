cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Dice
from solver.choices cimport Choices
from solver.worlds cimport World

@cython.final
cdef class Sampler:
    cdef World world
    cdef Choices choices
    cdef Dice dice
    cdef readonly int tried, unsettled, winnable
    cdef Word wins[MOST_CHOICES + 1]
    cdef bint _goes_on(self, int worlds, Word nodes, int enough) noexcept nogil
    cdef int _judge(self, Word mark) noexcept nogil
