cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget

@cython.final
cdef class Counting:
    cdef Board board
    cdef Budget budget
    cdef Cards gone, favourites
    cdef bint wins(self, Sets sets) noexcept nogil
    cdef Cards fitting_kings(self, Sets sets, Cards holders) noexcept nogil
    cdef bint _search(self, Sets sets, Cards holders) noexcept nogil
    cdef Cards _placeable(self, Sets sets, Cards holders, bint sharing) noexcept nogil
    cdef int _spare(self, Sets sets, Cards kings) noexcept nogil
    cdef Sets _close(self, Sets sets, Cards holders, bint sharing) noexcept nogil
