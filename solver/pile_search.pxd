cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.keyset cimport KeySet
from solver.planner cimport Planner

@cython.final
cdef class PileSearch:
    cdef Board board
    cdef Budget budget
    cdef Planner planner
    cdef KeySet seen, lost
    cdef Words queue
    cdef Word queued, capacity
    cdef Line backwards
    cdef bint wins(self, Piles piles) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef bint _search(self, Piles piles) noexcept nogil
    cdef bint _shuffles_to_win(self, Piles piles) noexcept nogil
    cdef bint _progresses_to_win(self, Piles piles) noexcept nogil
    cdef Ranking _progress(self, Piles piles) noexcept nogil
    cdef bint _follows(self, Piles piles, Move move) noexcept nogil
    cdef bint _record(self, Move move) noexcept nogil
    cdef void _enqueue(self, Piles piles, Word entry) noexcept nogil
    cdef Piles _shuffled(self, Piles piles, Word index) noexcept nogil
