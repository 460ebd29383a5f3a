from solver.native cimport *
from solver.board cimport Board
from solver.budget cimport Budget
from solver.playing cimport Playing
from solver.shortening cimport Shortening

cdef Line _reversed(Line line) noexcept nogil
