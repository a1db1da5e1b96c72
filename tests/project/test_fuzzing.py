"""A few inputs for each target of `scripts/fuzz`, so that its promises are held on every run."""

from itertools import islice
from random import Random

import pytest

from benchmarks.fuzz import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_reader_keeps_its_promises_on_mangled_input(name):
    target, random = TARGETS[name], Random(0)
    for given in islice(target.inputs(random), 40):
        target.hold(given, random)
