cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.keyset cimport KeySet
from solver.standing cimport Standing

@cython.final
cdef class Playing:
    cdef Board board
    cdef Budget budget
    cdef Standing standing
    cdef KeySet visited
    cdef Words queue
    cdef Word queued, capacity
    cdef Line line
    cdef bint wins(self) noexcept nogil
    cdef bint _search(self, Piles piles) noexcept nogil
    cdef bint _progresses(self, Piles piles) noexcept nogil
    cdef bint _follows(self, Piles piles, Move move) noexcept nogil
    cdef bint _record(self, Move move) noexcept nogil
    cdef void _enqueue(self, Piles piles, Word entry) noexcept nogil
    cdef Piles _shuffled(self, Piles piles, Word index) noexcept nogil
