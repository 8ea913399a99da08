"""Working things out at most once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar

K = TypeVar("K")
T = TypeVar("T")
REMEMBERED_TERMS = 30_000
_KEYS_MET = 200_000
_LATEST = 64
_SHARE_THAT_RECURS = 0.25


class lazy(Generic[T]):
    """``functools.cached_property`` without the lock that makes it slow on Python 3.11."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type) -> T:
        setattr(instance, self.name, value := self.compute(instance))
        return value


class Memo(dict[K, T]):
    """Starts afresh when it is full. Unlike ``lru_cache``, it does no book-keeping on a hit."""

    def __init__(self, compute: Callable[[K], T], size: int = REMEMBERED_TERMS) -> None:
        self._compute, self._size = compute, size

    def __missing__(self, key: K) -> T:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class RecurringMemo(Memo[K, T]):
    """Keeps a value only when its key comes again, or many keys have.

    For large values that mostly do not recur: to hold one costs nearly as much, in cache misses
    and in the collector's time, as to work it out.
    """

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._latest = Memo(compute, _LATEST)
        self._met: set[int] = set()
        super().__init__(self._latest.__getitem__)

    def __missing__(self, key: K) -> T:
        if (number := hash(key)) in self._met or self._mostly_recur():
            return super().__missing__(key)
        if len(self._met) >= _KEYS_MET:
            self._met.clear()
        self._met.add(number)
        return self._latest[key]

    def _mostly_recur(self) -> bool:
        return len(self) > _LATEST and len(self) > _SHARE_THAT_RECURS * len(self._met)


def remembered(method: Callable[[Any, K], T]) -> lazy[Callable[[K], T]]:
    """Cache a method's latest results on its instance, so that they go when it does."""

    def cached(instance: Any) -> Callable[[K], T]:
        return Memo(method.__get__(instance)).__getitem__

    cached.__name__ = method.__name__
    return lazy(cached)


class _Keeper(Protocol):
    kept: dict[object, Any]


Keeper = TypeVar("Keeper", bound=_Keeper)


def kept_with_term(method: Callable[[Any, Keeper], T]) -> lazy[Callable[[Keeper], T]]:
    """Cache a method's result on the term that it is about, so that it goes when the term does."""

    @wraps(method)
    def cached(instance: Any) -> Callable[[Keeper], T]:
        mark = object()

        def result(term: Keeper) -> T:
            if mark not in term.kept:
                term.kept[mark] = method(instance, term)
            return term.kept[mark]  # type: ignore[no-any-return]

        return result

    return lazy(cached)


class Forgetful:
    """Leaves what ``lazy`` and the caching decorators have stored out of a pickle."""

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if not any(isinstance(vars(kind).get(name), lazy) for kind in type(self).__mro__)
        }
