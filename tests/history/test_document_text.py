import random
from collections import Counter

import pytest

from forensics.history.document_text import Version


@pytest.mark.parametrize("seed", range(20))
def test_a_version_gains_the_lines_that_the_older_lacks(seed):
    rng = random.Random(seed)
    old = [b"line %d " % number * rng.randrange(1, 30) for number in range(rng.randrange(2000))]
    new = list(old)
    for edit in range(rng.randrange(1, 12)):
        at, length = rng.randrange(len(new) + 1), rng.choice([0, 1, 1, 600])
        cut = new[at : at + length]
        # A line that loses its first letter still ends as it did.
        new[at : at + length] = rng.choice([[], [b"new %d" % edit], [line[1:] for line in cut], cut[::-1]])
    gained = Version(b"\n".join(new)).gained_since(Version(b"\n".join(old))) - {b""}
    assert gained == (Counter(new) - Counter(old)).keys() - {b""}
