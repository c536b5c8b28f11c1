"""The provably best Rummikub move, with a referee, hints and bots.

>>> move = solve(rack="r7 r2 k1 j", table="r3 r4 r5 r6 | k7 b7 o7")
>>> len(move.played), move.optimal
(3, True)
"""

# The names of `api` load on first use, so that the command can catch Ctrl-C from its first moment.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import arrays as arrays
    from . import env as env
    from .api import *  # noqa: F403
else:
    # One move needs only these, and starts sooner without the games and the bots.
    _ALONE = {"solve": "questions.solving", "Position": "core.position", "Rules": "core.rules"}

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in ("arrays", "env"):
            return import_module(f"{__name__}.{name}")
        if name in _ALONE:
            globals()[name] = getattr(import_module(f"{__name__}.{_ALONE[name]}"), name)
        elif name == "__all__" or not name.startswith("_"):
            api = import_module(f"{__name__}.api")
            globals().update({public: getattr(api, public) for public in api.__all__}, __all__=api.__all__)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
