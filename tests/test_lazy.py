import pickle
from dataclasses import asdict, dataclass, replace

import pytest

from mazesolve import best_move, deal
from mazesolve.game.rules import Rules
from mazesolve.lazy import HasLazyFields, Later, Lazy


@dataclass(frozen=True)
class Pair(HasLazyFields):
    first: Lazy[int] = Lazy()
    second: Lazy[int] = Lazy(7)


def test_a_lazy_field_is_worked_out_once_and_only_when_read():
    calls = []
    pair = Pair(Later(lambda: calls.append(1) or 3))
    assert not calls
    assert (pair.first, pair.first, pair.second, calls) == (3, 3, 7, [1])


def test_a_lazy_field_is_like_any_other():
    def pending():
        return Pair(Later(lambda: 3))

    assert pending() == Pair(3) == pickle.loads(pickle.dumps(pending()))
    assert (hash(pending()), repr(pending())) == (hash(Pair(3)), repr(Pair(3)))
    assert asdict(replace(pending(), second=1)) == {"first": 3, "second": 1}
    with pytest.raises(TypeError, match="first"):
        Pair()
    with pytest.raises(AttributeError):
        pending().first = 4


@pytest.mark.parametrize("target", [None, "owl"])
@pytest.mark.parametrize("rules", [Rules(), Rules(walk_past=True, free_order=True)])
def test_one_line_alone_is_the_first_of_several(target, rules):
    for index in range(10):
        position = deal(seed=4, index=index, cards=3, rules=rules)
        one, several = (best_move(position, target=target, lines=lines) for lines in (1, 2))
        assert pickle.loads(pickle.dumps(one)) == replace(several, alternatives=())
