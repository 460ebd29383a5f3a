cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.choices cimport Choices

@cython.final
cdef class Routes:
    cdef Board board
    cdef Choices choices
    cdef int length
    cdef Route found[MOST_CHOICES]
    cdef void begin(self, Choices choices) noexcept nogil
    cdef void extend(self) noexcept nogil
    cdef Piles after(self, int index) noexcept nogil
    cdef Line backwards(self, int index) noexcept nogil
    cdef void _add(self, Choices choices, int parent) noexcept nogil
