from solver.native cimport *
from solver.support cimport Support

cdef Span widen(Support support, Span span) noexcept nogil
cdef Span _lower(Support support, Span span, Cards checked) noexcept nogil
cdef Span _raise(Support support, Span span, Cards checked) noexcept nogil
cdef Span _if_lost(Support support, Span span, Sets least, Cards checked) noexcept nogil
