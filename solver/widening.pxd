from solver.native cimport *
from solver.standing cimport Standing

cdef Span widen(Standing standing, Span span) noexcept nogil
cdef Span _lower(Standing standing, Span span, Cards checked) noexcept nogil
cdef Span _raise(Standing standing, Span span, Cards checked) noexcept nogil
cdef Span _if_lost(Standing standing, Span span, Sets least, Cards checked) noexcept nogil
