cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.counting cimport Counting
from solver.keyset cimport KeySet

@cython.final
cdef class Standing:
    cdef Board board
    cdef Budget budget
    cdef Counting counting
    cdef KeySet won, lost
    cdef int noise
    cdef bint wins(self, Sets sets) noexcept nogil
    cdef bint is_proved_won(self, Sets sets) noexcept nogil
    cdef int appeal(self, Sets sets, Card card, bint goes_home) noexcept nogil
    cdef Sets _forced(self, Sets sets) noexcept nogil
    cdef Choices _choices(self, Sets sets) noexcept nogil
    cdef bint _stands(self, Sets sets, Card card) noexcept nogil
