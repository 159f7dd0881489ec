"""Caches results that depend on the content alone, for all who play that content."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import ref

from webapp.game.content import Content

MOST_RESULTS = 4096  # of each function

P = ParamSpec("P")
T = TypeVar("T")


def cached_per_content(work: Callable[Concatenate[Content, P], T]) -> Callable[Concatenate[Content, P], T]:
    """Caches a function's results on its content, so that they are freed with it. Never change a result."""

    name = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def recall(content: Content, /, *facts: Any, **named: Any) -> T:
        memory = content.__dict__
        if not (known := memory.get(name)):
            known = memory[name] = lru_cache(MOST_RESULTS)(partial(_work_on, ref(content), work))
        result: T = known(*facts, **named)
        return result

    return recall


def _work_on(content: ref[Content], work: Callable[..., Any], /, *facts: Any, **named: Any) -> Any:
    """Calls `work` through a weak reference, so that replaced content is freed without a full collection."""
    return work(content(), *facts, **named)
