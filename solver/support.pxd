cimport cython
from solver.native cimport *
from solver.blockades cimport Blockades
from solver.board cimport Board
from solver.counts cimport counted_exits

@cython.final
cdef class Support:
    cdef Board board
    cdef Blockades blockades
    cdef inline Exits counted(self, Span span) noexcept nogil
    cdef Sets reach(self, Span span, Cards checked, Exits fatal) noexcept nogil
    cdef Move settling(self, Span span, Cards footing, Card card) noexcept nogil
    cdef Move homing(self, Span span, Cards footing, Card card) noexcept nogil
    cdef Move _pairing(self, Span span, Cards footing, Card card, Card parent) noexcept nogil
    cdef inline bint _is_barred(self, Span span, Move move) noexcept nogil
    cdef inline bint _stands(self, Span span, Cards footing, Cards starts, Cards avoided) noexcept nogil
