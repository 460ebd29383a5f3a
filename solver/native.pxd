# C types, and small operations that must inline into every module. native.pyi describes them.
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

ctypedef uint64_t Word
ctypedef uint64_t Cards
ctypedef int Card
ctypedef int Move

cdef extern from * nogil:
    const Cards DECK "0x1FFF1FFF1FFF1FFFULL"
    const Cards ACES "0x0001000100010001ULL"
    const Cards KINGS "0x1000100010001000ULL"
    const Cards BLACK "0x00001FFF00001FFFULL"
    const Cards RED "0x1FFF00001FFF0000ULL"
    const Cards ELDERS "0x000000001FFF1FFFULL"
    int count "__builtin_popcountll"(Cards cards)
    Card first "__builtin_ctzll"(Cards cards)
    void release "free"(void* memory)

cdef enum:
    PILES = 7
    TABLE = 62
    HOME = 63
    MOVE_BITS = 12
    LONGEST_LINE = 1024
    BLOCKADE_BYTES = 48
    DEEPEST = 2000
    MOST_CHOICES = 208
    MOST_ARRANGEMENTS = 4096
    MOST_STEPS = 4
    KEPT_LINES = 4
    LOST = 0
    WON = 1
    UNSETTLED = 2

cdef struct Sets:
    Cards unsettled
    Cards covered
    Cards home
    Cards paired

cdef struct Span:
    Sets least
    Sets most

cdef struct Exits:
    Cards settling
    Cards homing
    Cards footing

cdef struct Blockade:
    Cards left
    Cards home
    Cards paired
    Cards staying
    Cards in_play
    int next

cdef struct Piles:
    Sets sets
    Cards tops
    Word arrangement
    Cards members[PILES]
    uint8_t top[PILES]
    uint8_t under[64]

cdef struct Layout:
    uint8_t cards[52]
    uint8_t sizes[PILES]
    uint8_t face_down[PILES]

cdef struct Line:
    int length
    uint16_t moves[LONGEST_LINE]

cdef struct Choice:
    Move move
    int shuffles
    int appeal
    bint uncontested

cdef struct Route:
    Line line
    int steps
    Cards moved
    Cards offered
    bint turns

cdef struct Ranking:
    int length
    int ranked[72]

ctypedef Word* Words
ctypedef Blockade* BlockadeList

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

cdef inline Cards last_home(Cards home) noexcept nogil:
    return home & ~(home >> 1)

cdef inline Span between(Sets least, Sets most) noexcept nogil:
    cdef Span span
    span.least, span.most = least, most
    return span

cdef inline Cards settled(Span span) noexcept nogil:
    return DECK & ~(span.least.unsettled | span.most.home)

cdef inline Cards opened(Span span) noexcept nogil:
    return DECK & ~(span.most.covered | span.least.home)

cdef inline Cards pairing(Card card, Card parent) noexcept nogil:
    return bit(card ^ parent & 32)

cdef inline Word scramble(Word word) noexcept nogil:
    word = (word ^ word >> 31) * 0x9E3779B97F4A7C15ULL
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9ULL
    return word ^ word >> 32

cdef inline Word key_of(Sets sets, Word detail) noexcept nogil:
    return scramble((sets.unsettled << 1) + sets.home + ACES) ^ detail

cdef inline Move move_of(Card card, Card target) noexcept nogil:
    return card << 6 | target

cdef inline Card card_of(Move move) noexcept nogil:
    return move >> 6

cdef inline Card target_of(Move move) noexcept nogil:
    return move & 63

cdef inline Move move_in(Word entry) noexcept nogil:
    return entry & (1 << MOVE_BITS) - 1

cdef inline Ranking empty_ranking() noexcept nogil:
    cdef Ranking ranking
    ranking.length = 0
    return ranking

cdef inline Line empty_line() noexcept nogil:
    cdef Line line
    line.length = 0
    return line

cdef inline Words allocate(Word size) noexcept nogil:
    return <Words>calloc(size, sizeof(Word))

cdef inline Words resize(Words words, Word size) noexcept nogil:
    return <Words>realloc(words, size * sizeof(Word))

cdef inline BlockadeList resize_blockades(BlockadeList blockades, Word size) noexcept nogil:
    return <BlockadeList>realloc(blockades, size * sizeof(Blockade))

cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9
