"""A step of the constrained controller on the quadruple tank: microseconds."""

import importlib.util
import time
from contextlib import chdir
from tempfile import TemporaryDirectory

import numpy as np

import nnctrl as nn
from benchmarks.timing import speedup
from nnctrl.core.activations import Kind
from nnctrl.core.compiled import FixedTypes
from nnctrl.demos.tanks import HIGHEST_LEVEL, TS, QuadrupleTank
from nnctrl.optim.constrained_plan import improve
from nnctrl.optim.state_space import neurons

PAGE = "mpc.md"
COLUMNS = [
    "solver", "median", "over `step`", "over our solver", "99th percentile", "over `step`",
    "over our solver", "its cost over ours",
]  # fmt: skip
STEPS, MOVES, RATE, PUMPS = 40, 5, 0.5, (1.5, 4.5)
REFERENCES = np.repeat([[14.0, 12.0], [15.0, 17.0], [11.0, 13.0], [17.0, 14.0]], 150, axis=0)
REPEATS = 5


def run(octave):
    nn.rng(1)
    model = nn.identify(*QuadrupleTank().experiment(1500), Ts=TS, use_parallel=False)
    loops = [closed_loop(model) for _ in range(REPEATS)]
    controller, situations, costs, _ = loops[0]
    ours = percentiles([times for *_, times in loops])
    yield ["`step`", ours[0], None, None, ours[1], None, None, None]
    runs = [replay_ours(controller, situations) for _ in range(REPEATS)]
    alone = percentiles([times for _, times in runs])
    cost = f"{np.sum(runs[0][0]) / np.sum(costs):.5f}"
    yield ["our solver alone", alone[0], None, None, alone[1], None, None, cost]
    if not importlib.util.find_spec("casadi"):
        return
    for hessian in ["Gauss-Newton", "exact"]:
        with TemporaryDirectory() as folder, chdir(folder):  # for the generated code
            solver = casadi_solver(controller, hessian)
            runs = [replay(solver, situations) for _ in range(REPEATS)]
            del solver
        median, tail = percentiles([times for _, times in runs])
        at_median = speedup(ours[0], median), speedup(alone[0], median)
        at_tail = speedup(ours[1], tail), speedup(alone[1], tail)
        cost = f"{np.sum(runs[0][0]) / np.sum(costs):.5f}"
        yield [f"CasADi, {hessian} Hessian", median, *at_median, tail, *at_tail, cost]


def percentiles(times):
    """Every repetition makes the same steps, so the least time of each is free of noise."""
    return np.percentile(1e6 * np.min(times, axis=0), [50, 99]).tolist()


def closed_loop(model):
    """Return the controller, what each plan started from, its cost, and its time."""
    nn.rng(2)
    limits = {"ulim_min": PUMPS[0], "ulim_max": PUMPS[1], "ylim_max": HIGHEST_LEVEL}
    controller = nn.ConstrainedPredictiveController(model, STEPS, MOVES, 1, RATE, u_0=3, **limits)
    plant, pumps = QuadrupleTank(), np.full(2, 3.0)
    situations, costs, times = [], [], []
    for reference in REFERENCES:
        levels, before = plant.measure(), pumps
        start = time.perf_counter()
        pumps = controller.step(levels, reference)
        times.append(time.perf_counter() - start)
        situations.append(np.concatenate([before, reference, controller._estimate.state]))
        costs.append(controller.cost)
        plant.advance(pumps)
    return controller, situations, costs, times


def replay_ours(controller, situations):
    """Solve each plan from the last one, as CasADi will: with no filter and no second start."""
    problem, solve, plan = controller._problem, FixedTypes(improve), np.full((MOVES, 2), 3.0)
    costs, times = [], []
    for situation in situations:
        problem.applied[:], problem.references[:], state = np.split(situation, [2, 4])
        start = time.perf_counter()
        cost, _ = solve(controller._system, problem, state, plan, np.inf)
        times.append(time.perf_counter() - start)
        costs.append(cost)
        plan[:-1] = plan[1:]
    return costs, times


def casadi_dynamics(system):
    """Return x⁺ = f(x, u) from the controller's own table of units."""
    import casadi

    state, pumps = casadi.SX.sym("x", len(system.successors)), casadi.SX.sym("u", 2)
    variables = dict(enumerate(casadi.vertsplit(casadi.vertcat(state, pumps))))
    for place, (sources, weights, bias, kind) in neurons(system):
        total = casadi.SX(bias + sum(w * variables[source] for w, source in zip(weights, sources)))
        variables[place] = casadi.tanh(total) if kind == Kind.TANH else total
    successor = casadi.vertcat(*(variables[index] for index in system.successors))
    return casadi.Function("f", [state, pumps], [successor])


def casadi_solver(controller, hessian):
    """Return the same problem under SQP and DAQP, with its functions compiled."""
    import casadi

    dynamics, problem = casadi_dynamics(controller._system), controller._problem
    unknowns = casadi.MX.sym("plan_and_slacks", 2 * MOVES + 2)
    known = casadi.MX.sym("known", 4 + dynamics.size1_in(0))
    plan, slacks = casadi.reshape(unknowns[:-2], 2, MOVES), unknowns[-2:]
    pumps = casadi.horzcat(plan, casadi.repmat(plan[:, -1], 1, STEPS - MOVES))
    levels = dynamics.mapaccum(STEPS)(known[4:], pumps)[:2, :]
    moves = casadi.vec(casadi.diff(casadi.horzcat(known[:2], plan), 1, 1))
    errors = np.sqrt(problem.error_weights.T) * (levels - casadi.repmat(known[2:4], 1, STEPS))
    residuals = casadi.vertcat(casadi.vec(errors), moves, np.sqrt(problem.slack_weights) * slacks)
    limited = casadi.vertcat(moves, casadi.vec(levels - casadi.repmat(slacks, 1, STEPS)))

    options = dict.fromkeys(
        ["print_header", "print_iteration", "print_status", "print_time"], False
    )
    options |= {"qpsol": "daqp", "qpsol_options": {"error_on_fail": False}, "calc_lam_p": False}
    options |= {"max_iter": 30, "tol_du": 1e-2, "tol_pr": 1e-4, "min_step_size": 1e-4}
    options |= {
        "jit": True,
        "compiler": "shell",
        "jit_options": {"flags": ["-O2", "-march=native"]},
    }
    if hessian == "Gauss-Newton":
        jacobian = casadi.jacobian(residuals, unknowns)
        factors = casadi.MX.sym("factor"), casadi.MX.sym("multipliers", limited.size1())
        matrix = 2 * factors[0] * jacobian.T @ jacobian
        compiled = {key: options[key] for key in ["jit", "compiler", "jit_options"]}
        options["hess_lag"] = casadi.Function("gn", [unknowns, known, *factors], [matrix], compiled)
    else:
        options["convexify_strategy"] = "regularize"
    program = {"x": unknowns, "p": known, "f": casadi.sumsqr(residuals), "g": limited}
    return casadi.nlpsol("planner", "sqpmethod", program, options)


def replay(solver, situations):
    """Solve each plan from the last one, through CasADi's buffers, which cost least."""
    size = 2 * MOVES
    given = {
        "x0": np.append(np.full(size, 3.0), [0, 0]),
        "p": situations[0].copy(),
        "lbx": np.append(np.full(size, PUMPS[0]), [0, 0]),
        "ubx": np.append(np.full(size, PUMPS[1]), [np.inf, np.inf]),
        "lbg": np.append(np.full(size, -RATE), np.full(2 * STEPS, -np.inf)),
        "ubg": np.append(np.full(size, RATE), np.full(2 * STEPS, HIGHEST_LEVEL)),
        "lam_x0": np.zeros(size + 2),
        "lam_g0": np.zeros(size + 2 * STEPS),
    }
    found = {name: np.zeros(solver.numel_out(name)) for name in ["x", "f", "lam_x", "lam_g"]}
    buffer, solve = solver.buffer()
    for name, values in given.items():
        buffer.set_arg(solver.index_in(name), memoryview(values))
    for name, values in found.items():
        buffer.set_res(solver.index_out(name), memoryview(values))
    costs, times = [], []
    for situation in situations:
        given["p"][:] = situation
        start = time.perf_counter()
        solve()
        times.append(time.perf_counter() - start)
        costs.append(found["f"].item())
        for name in ["x", "lam_x", "lam_g"]:
            given[f"{name}0"][:] = found[name]
        given["x0"][: size - 2] = found["x"][2:size]
    return costs, times
