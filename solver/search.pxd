from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.pile_search cimport PileSearch
from solver.shortener cimport Shortener

cdef Line _reversed(Line line) noexcept nogil
