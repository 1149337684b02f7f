"""How the kernel is compiled and cached, and the few machine instructions that numba does not offer."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = NDArray[np.int16]
"""In parts of `ONE`. Short whole numbers are quicker to fetch and to add than floats."""
Dice: TypeAlias = NDArray[np.uint64]
"""The one word of a random generator's state."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

NEURONS = 64
FEATURES = 19
ONE = 2048

_KERNEL = ("native", "state", "policy", "turns", "deals", "face_down", "styles", "inference", "rollouts")
_DIGEST = hashlib.sha256(b"".join(Path(__file__).with_name(f"{m}.py").read_bytes() for m in _KERNEL)).hexdigest()[:8]
# The kernel allocates nothing, and counting references to its arrays would cost more than the play itself.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: _Function) -> _Function:
    """Compile `function` when it is first called. It runs without the GIL and may not allocate."""
    # numba notices a change only in a function's own file, though it caches the callees' code along with it.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        # No folder can be written to, so each process compiles for itself.
        return cast(_Function, numba.njit(**_OPTIONS)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_NEVER_EMPTY = ir.IntType(1)(1)
count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, _NEVER_EMPTY))
highest = _instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _NEVER_EMPTY)))


def _respond(context: Any, weights: Any, features: Any, line: Any) -> Any:
    """Add the rows of `weights` that `features[line]` names, clip at zero, and weigh the sum by row 0.

    Written as vectors because numba unrolls so short a loop into scalar code.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table, lines = (context.make_array(signature.args[i])(context, builder, args[i]).data for i in (0, 1))
        word = ir.IntType(64)
        vector, wide = (ir.VectorType(ir.IntType(bits), NEURONS) for bits in (16, 32))

        def row(number: Any) -> Any:
            start = builder.gep(table, [builder.mul(number, word(NEURONS))])
            return builder.load(builder.bitcast(start, vector.as_pointer()), align=2)

        first = builder.mul(args[2], word(FEATURES))
        total = zero = vector([0] * NEURONS)
        for feature in range(FEATURES):
            total = builder.add(total, row(builder.load(builder.gep(lines, [builder.add(first, word(feature))]))))
        active = builder.select(builder.icmp_signed(">", total, zero), total, zero)
        products = builder.mul(builder.sext(active, wide), builder.sext(row(word(0)), wide))
        shape = ir.FunctionType(ir.IntType(32), [wide])
        add_up = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{NEURONS}i32", fnty=shape)
        score = builder.sitofp(builder.call(add_up, [products]), ir.FloatType())
        return builder.fmul(score, ir.FloatType()(1 / ONE**2))

    return numba.float32(weights, features, numba.int64), emit


respond = cast(Callable[[Weights, Ints, int], float], intrinsic(_respond))


@kernel
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1: the high bits of Knuth's 64-bit linear congruential generator."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(dice[0] >> np.uint64(33)) * sides >> 31)


@kernel
def fraction(dice: Dice) -> float:
    return roll(dice, 1 << 30) / (1 << 30)
