# The C types, and the one-line operations that must inline into every module. native.pyi
# describes them.
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

ctypedef uint64_t Word
ctypedef uint64_t Cards
ctypedef int Card
ctypedef int Move
ctypedef Word* Words

cdef extern from * nogil:
    const Cards DECK "0x1FFF1FFF1FFF1FFFULL"
    const Cards ACES "0x0001000100010001ULL"
    const Cards KINGS "0x1000100010001000ULL"
    const Cards BLACK "0x00001FFF00001FFFULL"
    const Cards RED "0x1FFF00001FFF0000ULL"
    int count "__builtin_popcountll"(Cards cards)
    Card first "__builtin_ctzll"(Cards cards)

cdef enum:
    PILES = 7
    TABLE = 62
    HOME = 63
    LONGEST_LINE = 1024

cdef struct Sets:
    Cards unsettled
    Cards covered
    Cards home

cdef struct Piles:
    Sets sets
    Cards tops
    Word arrangement
    Cards members[7]
    uint8_t top[7]
    uint8_t under[64]

cdef struct Line:
    int length
    uint16_t moves[1024]

cdef struct Choices:
    int length
    int ranked[64]

cdef inline Cards bit(Card card) noexcept nogil:
    return <Cards>1 << card

cdef inline bint has(Cards cards, Card card) noexcept nogil:
    return (cards >> card) & 1

cdef inline Cards twins(Cards cards) noexcept nogil:
    return cards << 32 | cards >> 32

cdef inline Cards either(Cards cards) noexcept nogil:
    return cards | twins(cards)

cdef inline Cards both(Cards cards) noexcept nogil:
    return cards & twins(cards)

cdef inline Cards children(Cards kinds) noexcept nogil:
    return (kinds << 15 | kinds >> 49) & DECK

cdef inline Cards parents(Cards kinds) noexcept nogil:
    return (kinds << 17 | kinds >> 47) & DECK

cdef inline Cards kings_on(Cards kinds) noexcept nogil:
    return (kinds << 28 | kinds >> 36) & KINGS

cdef inline Cards aces_under(Cards kinds) noexcept nogil:
    return (kinds << 4 | kinds >> 60) & ACES

cdef inline Cards next_home(Cards home) noexcept nogil:
    return (home + ACES) & DECK

cdef inline Cards settled(Sets sets) noexcept nogil:
    return DECK & ~(sets.unsettled | sets.home)

cdef inline Cards opened(Sets sets) noexcept nogil:
    return DECK & ~(sets.covered | sets.home)

cdef inline Word key_of(Sets sets) noexcept nogil:
    return (sets.unsettled << 1) + sets.home + ACES

cdef inline Move move_of(Card card, Card target) noexcept nogil:
    return card << 6 | target

cdef inline Card card_of(Move move) noexcept nogil:
    return move >> 6 & 63

cdef inline Card target_of(Move move) noexcept nogil:
    return move & 63

cdef inline Word scramble(Word word) noexcept nogil:
    word = (word ^ word >> 31) * 0x9E3779B97F4A7C15ULL
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9ULL
    return word ^ word >> 32

cdef inline Words allocate(Word size) noexcept nogil:
    return <Words>calloc(size, sizeof(Word))

cdef inline Words resize(Words words, Word size) noexcept nogil:
    return <Words>realloc(words, size * sizeof(Word))

cdef inline void release(Words words) noexcept nogil:
    free(words)

cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9

cdef inline Choices offer(Choices choices, Move move, int appeal) noexcept nogil:
    cdef int entry = appeal << 12 | move, index = choices.length
    while index and choices.ranked[index - 1] > entry:
        choices.ranked[index] = choices.ranked[index - 1]
        index -= 1
    choices.ranked[index] = entry
    choices.length += 1
    return choices

cdef inline Choices no_choices() noexcept nogil:
    cdef Choices choices
    choices.length = 0
    return choices
