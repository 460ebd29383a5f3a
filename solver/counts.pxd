from solver.native cimport *
from solver.board cimport Board

cdef Exits counted_exits(
    Board board, Cards places, Cards placed, Cards unsettled, Cards covered, Cards home
) noexcept nogil
cdef Exits _exits_by_suit(
    Board board, Cards places, Cards placed, Cards unsettled, Cards covered, Cards home
) noexcept nogil
