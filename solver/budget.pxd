cimport cython
from solver.native cimport *

@cython.final
cdef class Budget:
    cdef Word nodes, node_limit, round_limit, memory
    cdef double deadline
    cdef bint cut, spent
    cdef void renew(self, Word nodes) noexcept nogil
    cdef void start_round(self, Word nodes) noexcept nogil
    cdef bint spend(self) noexcept nogil
    cdef void give_up(self) noexcept nogil
    cdef bint is_late(self) noexcept nogil

@cython.final
cdef class Dice:
    cdef Word state
    cdef int roll(self, int sides) noexcept nogil
