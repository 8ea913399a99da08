"""Working things out at most once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")
REMEMBERED_TERMS = 30_000


class lazy(Generic[T]):
    """``functools.cached_property`` without the lock that makes it slow on Python 3.11."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type) -> T:
        setattr(instance, self.name, value := self.compute(instance))
        return value


class _Memo(dict[Any, Any]):
    """Starts afresh when it is full. Unlike ``lru_cache``, it does no book-keeping on a hit."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self._compute = compute

    def __missing__(self, key: Any) -> Any:
        if len(self) >= REMEMBERED_TERMS:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def remembered(method: Callable[[Any, K], T]) -> lazy[Callable[[K], T]]:
    """Cache a method's latest results on its instance, so that they go when it does."""

    def cached(instance: Any) -> Callable[[K], T]:
        return _Memo(method.__get__(instance)).__getitem__

    cached.__name__ = method.__name__
    return lazy(cached)


class Forgetful:
    """Leaves what ``lazy`` and ``remembered`` have stored out of a pickle."""

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if not any(isinstance(vars(kind).get(name), lazy) for kind in type(self).__mro__)
        }
