"""Which routines store and write the scalars whose C types are special. See note [codecs] in frl_tables.h."""

from dataclasses import dataclass

from ..types.shapes import Real, Shape, String
from ..writing.plan import WritingPlan
from .constants import Constant


@dataclass(frozen=True)
class Codec:
    decoder: str  # An frl_decoder.
    setting: Constant | None = None
    encoder: str | None = None  # An frl_encoder. A plain string needs none.


def codec_of(shape: Shape | None, writing: WritingPlan) -> Codec | None:
    if isinstance(shape, Real):
        return _real_codec(shape, writing)
    if isinstance(shape, String) and shape.capacity is None:
        return Codec("frl_decode_string")
    return None


def _real_codec(shape: Real, writing: WritingPlan) -> Codec:
    """See note [rounding] in frl_real.h."""
    rules, name = writing.rules_of(shape), "float" if shape.single else "double"
    care = "_noting" if shape in writing.risky_reals else "_multiple" if rules.step else ""
    if rules.limits and not (care or shape.single):
        care = "_bounded"
    setting = Constant("frl_real_rules", "real rules", dict(rules.members)) if rules.members else None
    return Codec(f"frl_decode_{name}{care}", setting, f"frl_encode_{name}{'_by_rules' * rules.respells}")
