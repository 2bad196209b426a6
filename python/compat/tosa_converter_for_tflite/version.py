"""The version of tosa-opt that does the work."""

from tosa_opt import __version__

__all__ = ["__version__"]
