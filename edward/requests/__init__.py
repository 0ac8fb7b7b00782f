"""Every operation: its request, with the route, the right and the reply that go with it.

The HTTP routes, the library's methods and the manual's tables all follow from these declarations.
"""

import pkgutil
from importlib import import_module

from edward.requests.base import Shape


def operations() -> list[type[Shape]]:
    """The requests that declare an operation."""
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    shapes = (one for module in modules for one in vars(module).values() if isinstance(one, type))
    return list(dict.fromkeys(one for one in shapes if issubclass(one, Shape) and "operation" in vars(one)))
