from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget

cdef bint _wins(Board board, Budget dice) noexcept nogil
cdef Move _best_progress(Board board, Budget dice, Piles piles) noexcept nogil
cdef Move _useful_shuffle(Board board, Budget dice, Piles piles) noexcept nogil
