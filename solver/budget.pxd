cimport cython
from solver.native cimport *

@cython.final
cdef class Budget:
    cdef Word nodes, node_limit, round_limit, seed
    cdef double deadline
    cdef bint cut, spent
    cdef void start_round(self, Word nodes) noexcept nogil
    cdef bint spend(self) noexcept nogil
    cdef bint is_late(self) noexcept nogil
    cdef int random(self, int bound) noexcept nogil
