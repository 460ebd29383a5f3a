cimport cython
from solver.native cimport *
from solver.board cimport Board

@cython.final
cdef class Blockades:
    cdef Board board
    cdef BlockadeList known
    cdef int length, capacity, largest
    cdef Cards watched
    cdef int watchers[32]
    cdef bint add(self, Span span) noexcept nogil
    cdef bint hold(self, Sets sets) noexcept nogil
    cdef bint bar(self, Span span, Move move) noexcept nogil

cdef Cards _missing(Blockade blockade, Sets sets) noexcept nogil
cdef bint _is_passed(Blockade blockade, Sets sets) noexcept nogil
