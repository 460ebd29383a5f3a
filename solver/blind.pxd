from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Dice

cdef bint _wins(Board board, Dice dice) noexcept nogil
cdef Move _best_progress(Board board, Dice dice, Piles piles) noexcept nogil
cdef Move _useful_shuffle(Board board, Dice dice, Piles piles) noexcept nogil
