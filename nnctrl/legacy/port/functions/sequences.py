"""Functions that run along one dimension and keep it: running sums, differences and filters."""

from nnctrl.legacy.port.calls import Call, Translation
from nnctrl.legacy.port.code import infix, listed
from nnctrl.legacy.port.functions import translates
from nnctrl.legacy.port.functions.arguments import (
    along,
    axis_option,
    floats,
    inexact,
    is_left_out,
    named_options,
    numbers,
    split_flags,
    word,
)
from nnctrl.legacy.port.values import COLUMN, MATRIX, ROW, SCALAR, VECTORS, Value, broadcast


@translates("cumsum", "cumprod", "cummax", "cummin")
def _running(call: Call) -> Translation:
    (array, *dimension), flags = split_flags(call, "reverse", "forward", "omitnan")
    array = floats(call, array) if call.name == "cumprod" else numbers(call, array)
    array, axis = along(call, array, dimension[0] if dimension else None)
    if call.name in ("cummax", "cummin"):
        function = f"np.f{call.name[3:]}.accumulate"
        dtype = array.dtype
    else:
        function = f"np.nan{call.name}" if "omitnan" in flags else f"np.{call.name}"
        dtype = array.as_number().dtype
    option = axis_option(axis)
    if "reverse" in flags:
        code = f"np.flip({function}(np.flip({array}{option}){option}){option})"
        return Value(code, array.layout, dtype)
    return Value(f"{function}({array}{option})", array.layout, dtype)


@translates("diff")
def _diff(call: Call) -> Translation:
    array, *rest = call.expect(1, 3)
    array, axis = along(call, array.as_number(), rest[1] if len(rest) > 1 else None)
    order = f", {rest[0].as_int()}" if rest and not is_left_out(rest[0]) else ""
    return Value(f"np.diff({array}{order}{axis_option(axis)})", array.layout, array.dtype)


@translates("gradient")
def _gradient(call: Call) -> Translation:
    array, *spacing = (argument.as_number() for argument in call.expect(1, 3))
    if not all(step.is_scalar for step in spacing):
        raise call.refusal("with uneven spacing")
    steps = [f", {step.as_scalar()}" for step in spacing] or [""]
    if array.orientation in VECTORS:
        return Value(f"np.gradient({array.as_vector()}{steps[0]})", array.orientation, "float")
    array = call.once(array)
    codes = [f"np.gradient({array}{steps[0]}, axis=1)", f"np.gradient({array}{steps[-1]}, axis=0)"]
    return [Value(code, array.layout, "float") for code in codes]


@translates("filter")
def _filter(call: Call) -> Translation:
    numerator, denominator, signal = (floats(call, argument) for argument in call.expect(3, 5)[:3])
    state, dimension = [*call.args[3:], None, None][:2]
    if not is_left_out(state):
        raise call.refusal("with a first state")
    signal, axis = along(call, signal, dimension)
    arguments = f"{numerator.as_vector()}, {denominator.as_vector()}, {signal}{axis_option(axis)}"
    return Value(f"scipy.signal.lfilter({arguments})", signal.layout, inexact(*call.args))


@translates("conv")
def _conv(call: Call) -> Translation:
    (first, second), flags = split_flags(call, "full", "same", "valid")
    u, v = floats(call, first).as_vector(), floats(call, second).as_vector()
    if "same" in flags:
        u, v = call.once(u, "signal"), call.once(v, "kernel")
        return call.foreign(f"np.convolve({u}, {v})[len({v}) // 2 :][: len({u})]")
    return call.foreign(f"np.convolve({u}, {v}" + (', "valid")' if "valid" in flags else ")"))


@translates("conv2")
def _conv2(call: Call) -> Translation:
    arrays, flags = split_flags(call, "full", "same", "valid")
    if len(arrays) != 2:
        raise call.refusal("with two vectors")
    image, kernel = (floats(call, array).as_matrix() for array in arrays)
    if "same" in flags:  # for a kernel of even size, SciPy's "same" is another part
        return Value(f'scipy.ndimage.convolve({image}, {kernel}, mode="constant")', MATRIX, "float")
    mode = ', "valid"' if "valid" in flags else ""
    return Value(f"scipy.signal.convolve2d({image}, {kernel}{mode})", MATRIX, "float")


def _transformed(call: Call, code: str, array: Value) -> Value:
    """MATLAB's inverse transform of a symmetric spectrum is real, and NumPy's is complex."""
    if call.name.startswith("ifft") and call.result and not call.result.has_complex:
        return Value(f"{code}.real", array.layout, "float")
    return Value(code, array.layout, "complex")


@translates("fft", "ifft")
def _fft(call: Call) -> Translation:
    array, *rest = call.expect(1, 3)
    array, axis = along(call, array.as_number(), rest[1] if len(rest) > 1 else None)
    length = f", {rest[0].as_int()}" if rest and not is_left_out(rest[0]) else ""
    code = f"np.fft.{call.name}({array}{length}{axis_option(axis)})"
    return _transformed(call, code, array)


@translates("fft2", "ifft2")
def _fft2(call: Call) -> Translation:
    array, *sizes = call.expect(1, 3)
    matrix = array.as_number().as_matrix()
    shape = f", ({listed(size.as_int() for size in sizes)})" if sizes else ""
    code = f"np.fft.{call.name}({matrix}{shape}, axes=(0, 1))"
    return _transformed(call, code, matrix)


@translates("detrend", "unwrap")
def _without_drift(call: Call) -> Translation:
    array, axis = along(call, floats(call, call.expect(1)[0]), None)
    function = "np.unwrap" if call.name == "unwrap" else "scipy.signal.detrend"
    return Value(f"{function}({array}{axis_option(axis)})", array.layout, "float")


@translates("hamming", "blackman", "bartlett")
def _window(call: Call) -> Translation:
    return Value(f"np.{call.name}({call.expect(1)[0].as_int()})", COLUMN, "float")


@translates("fftshift", "ifftshift")
def _fftshift(call: Call) -> Translation:
    array = numbers(call, call.expect(1)[0])
    return Value(f"np.fft.{call.name}({array})", array.layout, array.dtype)


_INTERPOLATORS = {"spline": "CubicSpline", "pchip": "PchipInterpolator"}


@translates("interp1", "spline", "pchip")
def _interp1(call: Call) -> Translation:
    x, y, at, *rest = call.expect(3, 5)
    is_matrix = y.orientation not in VECTORS
    if not at.is_number or (is_matrix and (call.name != "interp1" or at.orientation is MATRIX)):
        raise call.refusal("of a matrix, or without the sample points")
    method = word(rest[0]) if rest else call.name.replace("interp1", "linear")
    points = f"{x.as_vector()}, {y if is_matrix else y.as_vector()}"
    axis = axis_option(0 if is_matrix else None)
    if method in _INTERPOLATORS and (len(rest) < 2 or rest[1].is_text):
        function = f"scipy.interpolate.{_INTERPOLATORS[method]}({points})"
    elif method in ("linear", "previous", "next", "nearest"):
        kind = "nearest-up" if method == "nearest" else method
        outside = "np.nan" if len(rest) < 2 else '"extrapolate"' if rest[1].is_text else rest[1]
        options = f'"{kind}", bounds_error=False, fill_value={outside}'
        function = f"scipy.interpolate.interp1d({points}, {options}{axis})"
    else:
        raise call.refusal("with this method")
    if is_matrix:
        return Value(f"{function}({at.as_vector()})", MATRIX, "float")
    code = f"{function}({at})"
    return Value(f"float({code})" if at.layout is SCALAR else code, at.layout, "float")


@translates("logspace")
def _logspace(call: Call) -> Translation:
    start, stop, *count = call.expect(2, 3)
    if stop.code == "np.pi":
        raise call.refusal("up to pi")
    number = count[0].as_int() if count else 50
    return Value(f"np.logspace({start.as_scalar()}, {stop.as_scalar()}, {number})", ROW, "float")


@translates("rescale", "mat2gray")
def _rescale(call: Call) -> Translation:
    array, *rest = call.expect(1, 7 if call.name == "rescale" else 1)
    limits = [] if rest and rest[0].is_text else rest[:2]
    options = named_options(call, rest[len(limits) :], "inputmin", "inputmax")
    array = call.once(array.as_number())
    low, high = (
        call.once(options[f"input{end}"], end)
        if f"input{end}" in options
        else Value(f"np.nan{end}({array})", SCALAR, "float")
        for end in ("min", "max")
    )
    (array, low, high), layout = broadcast(array, low, high)
    inside = f"np.clip({array}, {low}, {high})" if options else array.code
    code = f"({infix(inside, '-', low)}) / ({infix(high, '-', low)})"
    if limits:
        lower, upper = (limit.as_scalar() for limit in limits)
        code = infix(lower, "+", infix(code, "*", infix(upper, "-", lower)))
    return Value(code, layout, "float")


@translates("cumtrapz")
def _cumtrapz(call: Call) -> Translation:
    *x, y = (argument.as_number() for argument in call.expect(1, 2))
    if x and x[0].is_scalar:
        raise call.refusal("with a spacing or a dimension")
    y, axis = along(call, y, None)
    points = f", {x[0].as_vector()}" if x else ""
    code = f"scipy.integrate.cumulative_trapezoid({y}{points}{axis_option(axis)}, initial=0)"
    return Value(code, y.layout, "float")
