"""NumPy, imported at its first use, so that the calls that take and give no arrays work without it."""
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Array = NDArray[Any]
else:

    class _NumPy:
        def __getattr__(self, name: str) -> Any:
            import numpy

            return vars(self).setdefault(name, getattr(numpy, name))

    np = _NumPy()
    Array = ArrayLike = Any

__all__ = ["Array", "ArrayLike", "np"]
