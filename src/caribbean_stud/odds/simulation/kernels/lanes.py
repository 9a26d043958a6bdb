"""Vector code written as NumPy-like arithmetic: each value holds one number for each of 64 rounds.

Left to itself LLVM uses half-width registers here and misses the byte arithmetic. A `@lanewise` function
runs once, while the kernel compiles, and each operator writes one instruction of LLVM's portable vector code.
Numbers wrap round at their width, and nothing is checked against an array's bounds.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64


def _arithmetic(unsigned: str, signed: str = "") -> Callable[[Lanes, Operand], Lanes]:
    def apply(self: Lanes, other: Operand) -> Lanes:
        instruction = getattr(self.builder, signed if signed and self.dtype.kind == "i" else unsigned)
        return self.made(instruction(self.value, self.like(other).value))

    return apply


def _comparison(sign: str) -> Callable[[Lanes, Operand], Lanes]:
    def apply(self: Lanes, other: Operand) -> Lanes:
        compare = self.builder.icmp_signed if self.dtype.kind == "i" else self.builder.icmp_unsigned
        return self.made(compare(sign, self.value, self.like(other).value), np.bool_)

    return apply


class Lanes:
    """A vector of integers or truths, or a single one. An operation has the type of its left side."""

    def __init__(self, builder: Any, value: Any, dtype: Any) -> None:
        self.builder, self.value, self.dtype = builder, value, np.dtype(dtype)
        self.count: int = getattr(value.type, "count", 0)

    __add__, __sub__, __mul__ = _arithmetic("add"), _arithmetic("sub"), _arithmetic("mul")
    __floordiv__ = _arithmetic("udiv")
    __lshift__, __rshift__ = _arithmetic("shl"), _arithmetic("lshr", "ashr")
    __and__, __or__, __xor__ = _arithmetic("and_"), _arithmetic("or_"), _arithmetic("xor")
    __lt__, __gt__, __ge__, equals = map(_comparison, ("<", ">", ">=", "=="))

    def made(self, value: Any, dtype: Any = None) -> Lanes:
        return Lanes(self.builder, value, self.dtype if dtype is None else dtype)

    def like(self, other: Operand) -> Lanes:
        """`other` with this type and number of lanes."""
        if not isinstance(other, Lanes):
            other = self.made(_type(self.dtype)(int(other)))
        other = other.astype(self.dtype)
        return other.repeat(self.count) if self.count and not other.count else other

    def repeat(self, count: int) -> Lanes:
        empty = _type(self.dtype, count)(ir.Undefined)
        first = self.builder.insert_element(empty, self.value, ir.IntType(32)(0))
        return self.made(self.builder.shuffle_vector(first, empty, _type(np.int32, count)(None)))

    def astype(self, dtype: Any) -> Lanes:
        """Cut or padded with zeros: no number here is negative."""
        resize = self.builder.trunc if _type(dtype).width < _type(self.dtype).width else self.builder.zext
        return self.made(resize(self.value, _type(dtype, self.count)), dtype)

    def view(self, dtype: Any) -> Lanes:
        count = self.count * self.dtype.itemsize // np.dtype(dtype).itemsize
        return self.made(self.builder.bitcast(self.value, _type(dtype, count)), dtype)

    def columns(self, width: int) -> list[Lanes]:
        """These lanes as rows of `width`, taken apart."""
        picks = (_type(np.int32, self.count // width)(list(range(at, self.count, width))) for at in range(width))
        return [self.made(self.builder.shuffle_vector(self.value, self.value, pick)) for pick in picks]

    def numbered(self, count: int) -> Lanes:
        """This single number, and those that follow it."""
        return self.made(_type(self.dtype, count)(list(range(count)))) + self

    def choose(self, then: Lanes, otherwise: Operand) -> Lanes:
        """`then` in the lanes where this is true."""
        return then.made(self.builder.select(self.value, then.value, then.like(otherwise).value))

    def bits(self) -> Lanes:
        """Truths as the bits of one number."""
        return self.made(self.builder.bitcast(self.value, ir.IntType(LANES)), np.uint64)

    def sum(self) -> Lanes:
        wide = self.astype(np.uint32).value
        kind, name = ir.FunctionType(wide.type.element, [wide.type]), f"llvm.vector.reduce.add.v{self.count}i32"
        add_up = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.made(self.builder.call(add_up, [wide]), np.uint32)

    def bit_count(self) -> Lanes:
        return self.made(self.builder.ctpop(self.value))


Operand = Lanes | int


class Rows:
    """An array, read and written 64 items at a time: `rows[2]` is items 128 to 191."""

    def __init__(self, builder: Any, start: Any, dtype: Any) -> None:
        self._builder, self._start, self._dtype = builder, start, dtype

    def __getitem__(self, row: Operand) -> Lanes:
        return self.load(row * LANES, LANES)

    def __setitem__(self, row: Operand, lanes: Lanes) -> None:
        self.store(row * LANES, lanes)

    def load(self, at: Operand, count: int = 0) -> Lanes:
        """`count` items, or a single one."""
        return Lanes(self._builder, self._builder.load(self._address(at, count), align=1), self._dtype)

    def store(self, at: Operand, lanes: Lanes) -> None:
        self._builder.store(lanes.astype(self._dtype).value, self._address(at, lanes.count), align=1)

    def prefetch(self, at: Operand) -> None:
        """Ask the processor for this item. It never waits, and never faults."""
        address, word = self._address(at, 0), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        fetch = cgutils.get_or_insert_function(self._builder.module, kind, "llvm.prefetch.p0")
        self._builder.call(fetch, [address, word(0), word(2), word(1)])  # To read data.

    def _address(self, at: Operand, count: int) -> Any:
        offset = at.astype(np.int64).value if isinstance(at, Lanes) else ir.IntType(64)(at)
        item = self._builder.gep(self._start, [offset], inbounds=True)
        return self._builder.bitcast(item, _type(self._dtype, count).as_pointer())


def loop(start: Operand, stop: Lanes) -> Iterator[Lanes]:
    """A `range` that runs in the kernel. One pass hands the next nothing but what it stores."""
    with cgutils.for_range_slice(stop.builder, stop.like(start).value, stop.value, stop.like(1).value) as (index, _):
        yield stop.made(index)


def in_order(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    return (a < b).choose(a, b), (a < b).choose(b, a)


def lanewise(function: Callable[..., Lanes | None]) -> Callable[..., Any]:
    """Let a kernel call this with arrays and integers, which arrive as `Rows` and single `Lanes`.

    It gets back the single number that the function returns.
    """

    def write(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        arguments = [
            Rows(builder, context.make_array(kind)(context, builder, value).data, kind.dtype.name)
            if isinstance(kind, types.Array)
            else Lanes(builder, value, kind.name)
            for kind, value in zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
        ]
        result = function(*arguments)
        return ir.IntType(64)(0) if result is None else result.astype(np.int64).value

    def typed(context: Any, *kinds: Any) -> Any:
        return types.int64(types.StarArgTuple(tuple(map(types.unliteral, kinds)))), write

    typed.__name__ = function.__name__
    return intrinsic(typed)


@lanewise
def lowest_bit(number: Lanes) -> Lanes:
    """Its place, in a number that isn't zero."""
    return number.made(number.builder.cttz(number.value, ir.IntType(1)(1)))


def _type(dtype: Any, count: int = 0) -> Any:
    item = ir.IntType(1 if dtype == np.bool_ else 8 * np.dtype(dtype).itemsize)
    return ir.VectorType(item, count) if count else item
