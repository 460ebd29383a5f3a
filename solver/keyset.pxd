cimport cython
from solver.native cimport *

@cython.final
cdef class KeySet:
    cdef Words slots
    cdef Word size, used, largest
    cdef bint holds(self, Word key) noexcept nogil
    cdef bint add(self, Word key) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef Word _slot(self, Word key) noexcept nogil
    cdef bint _grow(self) noexcept nogil
