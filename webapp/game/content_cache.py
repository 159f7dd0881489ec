"""What is worked out from content alone is worked out once, and shared by all who play that content."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import ref

from webapp.game.content import Content

MOST_RESULTS = 4096  # of each function

P = ParamSpec("P")
T = TypeVar("T")


def remembered(work: Callable[Concatenate[Content, P], T]) -> Callable[Concatenate[Content, P], T]:
    """The results hang on the content, so that an edit leaves none behind. Nobody may change one."""

    @wraps(work)
    def recall(content: Content, /, *facts: Any, **named: Any) -> T:
        memory = content.__dict__
        if not (known := memory.get(work.__qualname__)):
            known = memory[work.__qualname__] = lru_cache(MOST_RESULTS)(partial(_work_on, ref(content), work))
        result: T = known(*facts, **named)
        return result

    return recall


def _work_on(content: ref[Content], work: Callable[..., Any], /, *facts: Any, **named: Any) -> Any:
    """A strong reference would keep replaced content until the next full collection."""
    return work(content(), *facts, **named)
