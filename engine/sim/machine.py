"""Processor instructions that numba has no words for: counting bits, and sums on 32 numbers at once.

The policy is a small network, and left to itself the compiler adds its rows one number at a time. Each operation here
is exactly rounded and in a fixed order, so every processor gives the same answer.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


register_model(_Lanes)(_LanesModel)
_LANES = _Lanes()


def _code(build: Callable[..., Any]) -> Any:
    return lambda context, builder, signature, values: build(builder, *values)


def _lanes_at(*places: int) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(places)), list(places))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    first = builder.gep(data, [builder.mul(values[1], values[1].type(WIDTH))])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _ones(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), _code(lambda builder, bits: builder.ctpop(bits))


def _lowest(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), _code(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))


def _load(_: Any, rows: Any, row: Any) -> Any:
    return _LANES(rows, types.int64), lambda *given: given[1].load(_address(*given), align=4)


def _store(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(rows, types.int64, _LANES), build


def _plus(_: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), _code(lambda builder, one, other: builder.fadd(one, other))


def _times(_: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), _code(lambda builder, one, other: builder.fmul(one, other))


def _everywhere(_: Any, number: Any) -> Any:
    def build(builder: Any, number: Any) -> Any:
        first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
        return builder.shuffle_vector(first, _ZEROS, _lanes_at(*[0] * WIDTH))

    return _LANES(types.float32), _code(build)


def _where_positive(_: Any, test: Any, lanes: Any) -> Any:
    def build(builder: Any, test: Any, lanes: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", test, _ZEROS), lanes, _ZEROS)

    return _LANES(_LANES, _LANES), _code(build)


def _total(_: Any, lanes: Any) -> Any:
    def build(builder: Any, lanes: Any) -> Any:
        while half := lanes.type.count // 2:
            low = builder.shuffle_vector(lanes, lanes, _lanes_at(*range(half)))
            lanes = builder.fadd(low, builder.shuffle_vector(lanes, lanes, _lanes_at(*range(half, 2 * half))))
        return builder.fpext(builder.extract_element(lanes, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(_LANES), _code(build)


_instruction: Callable[[Any], Any] = intrinsic
ones: Callable[[int], int] = _instruction(_ones)  # how many bits are set
lowest: Callable[[int], int] = _instruction(_lowest)  # the place of the lowest
load: Callable[[Any, int], Any] = _instruction(_load)  # a row of a contiguous float32 array that is WIDTH wide
store: Callable[[Any, int, Any], None] = _instruction(_store)
plus: Callable[[Any, Any], Any] = _instruction(_plus)
times: Callable[[Any, Any], Any] = _instruction(_times)
everywhere: Callable[[float], Any] = _instruction(_everywhere)
where_positive: Callable[[Any, Any], Any] = _instruction(_where_positive)  # the second where the first is, and else 0
total: Callable[[Any], float] = _instruction(_total)
