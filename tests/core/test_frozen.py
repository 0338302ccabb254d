"""`frozen` must behave as the standard library's frozen dataclass does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace
from functools import partial

import pytest

from prgui.core.frozen import frozen

both = pytest.mark.parametrize("define", [frozen, partial(dataclass, frozen=True)])


def pair_of(define, **options):
    @define(**options)
    class Pair:
        a: int
        b: tuple = ()
        aside: list = field(default_factory=list, compare=False)

    return Pair


@both
def test_values_are_equal_by_their_class_and_compared_fields(define):
    pair, other = pair_of(define), pair_of(define)
    assert len({pair(1), pair(1, (), [5]), pair(2), pair(1, (0,)), other(1)}) == 4
    assert pair(1) != (1, ())
    assert replace(pair(1), a=2) == pair(2)
    assert repr(pair(1)).endswith(".Pair(a=1, b=(), aside=[])")


@both
def test_without_eq_a_value_equals_only_itself(define):
    pair = pair_of(define, eq=False)
    one = pair(1)
    assert len({one, one, pair(1)}) == 2


@both
@pytest.mark.parametrize("name", ["a", "b"])
def test_no_field_can_be_changed(define, name):
    value = pair_of(define)(1)
    with pytest.raises(FrozenInstanceError):
        setattr(value, name, 2)
    with pytest.raises(FrozenInstanceError):
        delattr(value, name)
