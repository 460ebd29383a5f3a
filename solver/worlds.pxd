cimport cython
from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget, Dice
from solver.pile_search cimport PileSearch
from solver.replay cimport Replay

@cython.final
cdef class World:
    cdef Board board
    cdef Budget budget
    cdef PileSearch pile_search
    cdef Replay replay
    cdef Word nodes
    cdef Cards unseen
    cdef int kept
    cdef int places[52]
    cdef Line lines[KEPT_LINES]
    cdef void hide(self, Cards known) noexcept nogil
    cdef void deal(self, Dice dice) noexcept nogil
    cdef void arrange(self, Word number) noexcept nogil
    cdef int verdict(self, Piles piles, Cards moved) noexcept nogil
    cdef Cards _place(self, Cards rest, int pick) noexcept nogil
    cdef void _begin(self) noexcept nogil
    cdef bint _replays(self, int index, Piles piles, Cards moved) noexcept nogil
    cdef bint _is_first(self, int index, int step) noexcept nogil
