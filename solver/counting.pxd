from solver.native cimport *
from solver.board cimport Board

cdef Exits counted_exits(Board board, Span span) noexcept nogil
