"""Seeded randomness that depends on ids' text alone, so new rows leave everyone else's draws as they were."""

from hashlib import blake2b
from typing import TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from recgraph.stats.arrays import Texts

Hashes: TypeAlias = NDArray[np.uint64]


def id_hashes(ids: Texts, side: str, seed: int) -> Hashes:
    """A hash of each id. `side` gives a user and an item with the same id different hashes."""
    salt = f"{side} {seed}"
    digests = b"".join([blake2b(f"{salt}:{text}".encode(), digest_size=8).digest() for text in ids.tolist()])
    return np.frombuffer(digests, dtype="<u8")


def quick_hashes(ids: Texts, seed: int) -> Hashes:
    """A quicker hash, for drawing samples. Splits use `id_hashes`, so that stored reports still match."""
    checksums = np.fromiter(map(crc32, map(str.encode, ids.tolist())), np.uint64, len(ids))
    return scrambled(checksums | np.uint64(seed << 32))


def scrambled(values: Hashes) -> Hashes:
    """Map hashes one to one, leaving no pattern, by SplitMix64's finaliser (Steele, Lea and Flood 2014)."""
    values = values.copy()
    values ^= values >> 30
    values *= 0xBF58476D1CE4E5B9
    values ^= values >> 27
    values *= 0x94D049BB133111EB
    values ^= values >> 31
    return values
