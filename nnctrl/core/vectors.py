"""Raw memory and short vectors, for kernels. Import this lazily: loading Numba is slow.

The compiler vectorises only an innermost loop. A matrix product must keep its sums in vector
registers through that loop, so it names its vectors itself. They are LLVM's portable ones: a
processor with narrower registers uses several for each.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import config, extending, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import models, register_model

from nnctrl.core.compiled import inner_kernel
from nnctrl.core.memory import WIDEST_VECTOR

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
LANES = 16 if "+avx512f" in _FEATURES else 8
"""Two registers on x86. Each lane is computed by itself, so this does not change any result."""
_LLVM_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_LLVM_INDEX = ir.IntType(32)


@inner_kernel
def padded(count: int) -> int:
    """Round up to whole vectors, on any processor."""
    return (count + WIDEST_VECTOR - 1) // WIDEST_VECTOR * WIDEST_VECTOR


class _VectorType(types.Type):  # type: ignore[misc]
    """`LANES` floats."""


_VECTOR = _VectorType("nnctrl.Vector")
_POINTER = types.CPointer(types.float64)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _LLVM_VECTOR)


# An intrinsic gets the types of its arguments. It returns its signature and a code generator.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


@intrinsic
def pointer(_: Any, address: Any) -> Any:
    """Return the floats at an address, to be indexed like an array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(_POINTER))

    return _POINTER(types.int64), generate


def _vector_pointer(builder: Any, floats: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(floats, [index]), _LLVM_VECTOR.as_pointer())


@intrinsic
def load(_: Any, floats: Any, index: Any) -> Any:
    """Return the vector that starts at ``floats[index]``."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_vector_pointer(builder, *arguments), align=8, typ=_LLVM_VECTOR)

    return _VECTOR(_POINTER, types.int64), generate


@intrinsic
def store(_: Any, floats: Any, index: Any, vector: Any) -> Any:
    """Write a vector, starting at ``floats[index]``."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _vector_pointer(builder, *arguments[:2]), align=8)

    return types.none(_POINTER, types.int64, _VECTOR), generate


@intrinsic
def broadcast(_: Any, value: Any) -> Any:
    """Return a vector with this number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_LLVM_VECTOR(None), arguments[0], _LLVM_INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_LLVM_INDEX, LANES)(None))

    return _VECTOR(types.float64), generate


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> Any:
    """Return left·right."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fmul(*arguments)

    return _VECTOR(_VECTOR, _VECTOR), generate


@intrinsic
def zero_unless_positive(_: Any, values: Any, tests: Any) -> Any:
    """Return the values, with 0 where the test is zero or negative. A NaN test keeps its value."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = _LLVM_VECTOR(None)
        return builder.select(builder.fcmp_ordered("<=", arguments[1], zero), zero, arguments[0])

    return _VECTOR(_VECTOR, _VECTOR), generate


@intrinsic
def multiply_add(_: Any, left: Any, right: Any, total: Any) -> Any:
    """Return left·right + total, in one instruction where the processor has it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_LLVM_VECTOR, [_LLVM_VECTOR] * 3)
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f64")
        return builder.call(function, arguments)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), generate
