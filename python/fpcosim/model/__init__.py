"""What `pip install` gives: the model and the stimulus, through sim/python/bridge.h."""

from fpcosim.model.answers import apply
from fpcosim.model.operation import Flags, Mode
from fpcosim.model.vectors import Vector, stimulus

__all__ = ["Flags", "Mode", "Vector", "apply", "stimulus"]
