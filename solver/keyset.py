# cython: infer_types=True, auto_pickle=False, binding=False
"""A hash set that starts with no memory and doubles up to a cap, so short searches stay cheap."""

import cython

if not cython.compiled:
    from solver.native import Word, Words, allocate, release, scramble


class KeySet:
    """Holds any word but 0. While it doubles it takes one and a half times its new size."""

    slots: Words

    def __init__(self, memory: Word) -> None:
        self.largest = memory // 8
        self.size = self.used = 0

    def __dealloc__(self) -> None:
        self.clear()

    def holds(self, key: Word) -> bool:
        return self.size != 0 and self.slots[self._slot(key)] == key

    def add(self, key: Word) -> bool:
        """Return False if there is no room."""
        if self.used * 2 >= self.size and not self._grow() and self.used * 4 >= self.size * 3:
            return False
        slot = self._slot(key)
        self.used += self.slots[slot] == 0
        self.slots[slot] = key
        return True

    def clear(self) -> None:
        if self.size:
            release(self.slots)
        self.size = self.used = 0

    def _slot(self, key: Word) -> Word:
        slot: Word = scramble(key) & (self.size - 1)
        while self.slots[slot] != 0 and self.slots[slot] != key:
            slot = (slot + 1) & (self.size - 1)
        return slot

    def _grow(self) -> bool:
        size: Word = self.size * 2 if self.size else 512
        if size > self.largest:
            return False
        slots = allocate(size)
        if not slots:
            return False
        old_slots, old_size = self.slots, self.size
        self.slots, self.size = slots, size
        index: Word
        for index in range(old_size):
            if old_slots[index]:
                slots[self._slot(old_slots[index])] = old_slots[index]
        if old_size:
            release(old_slots)
        return True
