"""A small dense quadratic program, by the dual active-set method of Goldfarb and Idnani.

    minimise ½·sᵀHs + gᵀs   subject to   A·s ≤ b

With H = L·Lᵀ and t = Lᵀs, the solution is the feasible point nearest to −L⁻¹g. The method starts
there and activates one violated constraint at a time. A constraint that depends linearly on the
active ones replaces one of them, so the active set always has full rank.
"""

import math

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.compiled import allocating_kernel, inner_kernel
from nnctrl.core.vectors import padded
from nnctrl.optim.cholesky import factorise, solve_lower, solve_transposed
from nnctrl.optim.vectors import dot, subtract_rows

_ROUNDING = 1e-13
_DEPENDENT = 1e-20
"""A unit normal depends on the active ones if the square of its distance to them is below this."""


@inner_kernel
def _orthogonalise(normal: Array, basis: Array, triangle: Array, row: int) -> float:
    """Fill in one row of normals = triangle·basis, by Gram-Schmidt; return its squared length.

    The rows of `basis` are orthogonal, and `triangle` has a unit diagonal.
    """
    for i in range(len(normal)):
        basis[row, i] = normal[i]
    for earlier in range(row):
        projection = dot(basis[row], basis[earlier]) / dot(basis[earlier], basis[earlier])
        triangle[row, earlier] = projection
        for i in range(len(normal)):
            basis[row, i] -= projection * basis[earlier, i]
    triangle[row, row] = 1.0
    return dot(basis[row], basis[row])


@inner_kernel
def _most_violated(
    normals: Array, bounds: Array, point: Array, tolerance: float, margins: Array
) -> int:
    """Return the constraint that the point violates most, or −1 for none."""
    for constraint in range(len(bounds)):
        margins[constraint] = bounds[constraint]
    subtract_rows(margins, point, normals)
    worst, least = -1, -tolerance
    for constraint in range(len(bounds)):
        if margins[constraint] < least:
            worst, least = constraint, margins[constraint]
    return worst


@inner_kernel
def _change_coordinates(factor: Array, normals: Array, bounds: Array, scales: Array) -> None:
    """Write the constraints for t, with normals of unit length."""
    scales.fill(0.0)
    count = len(scales)
    for a in range(len(factor)):
        subtract_rows(normals[a, :count], factor[a, :a], normals)
        reciprocal = 1 / factor[a, a]
        for constraint in range(count):
            normals[a, constraint] *= reciprocal
            scales[constraint] += normals[a, constraint] * normals[a, constraint]
    for constraint in range(count):
        scales[constraint] = 1 / math.sqrt(scales[constraint]) if scales[constraint] > 0 else 1.0
    for constraint in range(len(bounds)):
        bounds[constraint] *= scales[constraint]
    for a in range(len(factor)):
        for constraint in range(count):
            normals[a, constraint] *= scales[constraint]


@inner_kernel
def _project(
    normals: Array,
    bounds: Array,
    point: Array,
    active: Indices,
    multipliers: Array,
    exchange: Array,
    basis: Array,
    triangle: Array,
    margins: Array,
) -> bool:
    """Move the point to the nearest feasible one; return whether that succeeded."""
    count, entering = 0, -1
    start = math.sqrt(dot(point, point))
    for _ in range(10 * len(bounds) + 1):
        if entering < 0:
            tolerance = _ROUNDING * (start + math.sqrt(dot(point, point)))
            entering = _most_violated(normals, bounds, point, tolerance, margins)
            if entering < 0:
                return True
            active[count] = entering
            multipliers[count] = 0.0
        distance = _orthogonalise(normals[:, entering], basis, triangle, count)
        length = math.inf
        if distance > _DEPENDENT and count < len(point):
            length = (dot(normals[:, entering], point) - bounds[entering]) / distance

        # As the new multiplier grows, the others fall at these rates. None may become negative.
        for j in range(count):
            exchange[j] = triangle[count, j]
        solve_transposed(triangle, exchange[:count])
        leaving = -1
        for j in range(count):
            if exchange[j] > 0 and multipliers[j] < length * exchange[j]:
                leaving, length = j, multipliers[j] / exchange[j]
        if not length < math.inf:
            return False

        for i in range(len(point)):
            point[i] -= length * basis[count, i]
        for j in range(count):
            multipliers[j] -= length * exchange[j]
        multipliers[count] += length
        if leaving < 0:
            count += 1
            entering = -1
        else:
            for j in range(leaving, count):
                active[j] = active[j + 1]
                multipliers[j] = multipliers[j + 1]
                _orthogonalise(normals[:, active[j]], basis, triangle, j)
            count -= 1
    return False


@allocating_kernel
def solve_quadratic_program(
    hessian: Array, gradient: Array, normals: Array, bounds: Array, solution: Array
) -> bool:
    """Fill in the solution; return whether there is one. The constraints are overwritten.

    `normals` is Aᵀ, so that the long loops run over neighbouring numbers. Its width is `padded`.
    """
    size = len(gradient)
    factor = np.empty((size, size))
    if not factorise(hessian, factor):
        return False
    buffer = np.empty(padded(len(bounds)))
    _change_coordinates(factor, normals, bounds, buffer)
    for i in range(size):
        solution[i] = -gradient[i]
    solve_lower(factor, solution)
    room = size + 1  # the active constraints, and the one that enters
    is_solved = _project(
        normals,
        bounds,
        solution,
        np.empty(room, np.intp),
        np.empty(room),
        np.empty(room),
        np.empty((room, size)),
        np.empty((room, room)),
        buffer,
    )
    solve_transposed(factor, solution)
    return is_solved
