"""Score `identify`, and optionally its peers, on the public identification benchmarks.

    python -m benchmarks.identify --seeds 5
    python -m benchmarks.identify cascaded_tanks emps --methods nnctrl linear sysidentpy jax-sysid

The score is the RMSE of a free run on the test records, after their warm-up. Each fit runs in a
new process on one thread, so its CPU time and peak memory include the imports.

A peer is tuned on the first 30,000 training samples: each of its settings is fitted to three
quarters of them, and judged by a free run on the rest. The best setting is then fitted to the whole
record. The tuning is timed apart from that last fit.
"""

import argparse
import itertools
import math
import multiprocessing
import os
import resource
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec

import numpy as np
from scipy.io import loadmat

from tools.reference_data import data_folder

RECORDS = ["cascaded_tanks", "emps", "silverbox", "wiener_hammerstein", "steam_generator"]
TUNING_SAMPLES = 30_000


def fit_nnctrl(u, y, seed, **options):
    """Like every fit here, return simulate(u, y_start). A signal is a row."""
    import nnctrl

    nnctrl.rng(seed)
    return nnctrl.identify(u, y, use_parallel=False, **options).simulate


def fit_sysidentpy(u, y, seed, lags, degree, terms, lead):
    """A polynomial NARX model for one output. It draws nothing, so the seed has no effect."""
    from sysidentpy.basis_function import Polynomial
    from sysidentpy.model_structure_selection import FROLS
    from sysidentpy.parameter_estimation import LeastSquares

    def inputs(u):
        """Its least lag is 1, so a `lead` of 1 lets y(t) depend on u(t)."""
        return np.pad(u[:, lead:], ((0, 0), (0, lead)), "edge").T

    model = FROLS(
        ylag=lags,
        xlag=lags,
        order_selection=False,
        n_terms=min(terms, math.comb(2 * lags + degree, degree)),
        estimator=LeastSquares(),
        basis_function=Polynomial(degree=degree),
    )
    model.fit(X=inputs(u), y=y.T)
    return lambda u, y_start: model.predict(X=inputs(u), y=y_start.T[: model.max_lag]).T


def fit_jax_sysid(u, y, seed, order, units):
    """The same equations as ours, trained by Adam and then L-BFGS-B."""
    import jax
    from jax_sysid.models import Model

    jax.config.update("jax_enable_x64", True)

    def state(x, u, params):
        A, B, W, Vx, Vu, hidden_bias, bias = params[:7]
        return A @ x + B @ u + W @ jax.numpy.tanh(Vx @ x + Vu @ u + hidden_bias) + bias

    def output(x, u, params):
        C, D, W, V, hidden_bias, bias = params[7:]
        return C @ x + D @ u + W @ jax.numpy.tanh(V @ x + hidden_bias) + bias

    nx, nu, ny = order, len(u), len(y)
    shapes = [
        (nx, nu), (nx, units), (units, nx), (units, nu), units, nx,
        (ny, nx), (ny, nu), (ny, units), (units, nx), units, ny,
    ]  # fmt: skip
    random = np.random.default_rng(seed)
    model = Model(nx, ny, nu, state_fcn=state, output_fcn=output)
    model.init(params=[0.5 * np.eye(nx), *(0.1 * random.normal(size=s) for s in shapes)])
    model.loss(rho_x0=1e-4, rho_th=1e-6)
    model.optimization(adam_epochs=1000, lbfgs_epochs=2000, iprint=-1)
    model.fit(y.T, u.T)

    def simulate(u, y_start):
        x0 = model.learn_x0(u.T[: y_start.shape[1]], y_start.T)
        return np.asarray(model.predict(x0, u.T)[0]).T

    return simulate


def grid(**choices):
    return [dict(zip(choices, values)) for values in itertools.product(*choices.values())]


# For each method: the module that it needs, its fit, and the settings to choose from.
METHODS = {
    "nnctrl": ("nnctrl", fit_nnctrl, [{}]),
    "linear": ("nnctrl", fit_nnctrl, [{"hidden_units": 0}]),
    "sysidentpy": (
        "sysidentpy",
        fit_sysidentpy,
        grid(lags=(2, 4, 8), degree=(1, 2, 3), terms=(10, 20, 40, 80), lead=(0, 1)),
    ),
    "jax-sysid": ("jax_sysid", fit_jax_sysid, grid(order=(2, 4, 8), units=(8, 16))),
}


def rmse(simulate, u, y, warmup):
    errors = (y - simulate(u, y[:, :warmup]))[:, warmup:]
    return np.nan_to_num(np.sqrt(np.mean(errors**2, axis=1)), nan=np.inf, posinf=np.inf)


def run(record, method, seed, effort):
    """Return the test scores, the CPU seconds of the fit and of the tuning, and the peak MiB."""
    warnings.simplefilter("ignore")
    data = loadmat(data_folder() / "benchmarks" / f"{record}.mat")
    warmup = int(data["warmup"].item())

    def scaled(name):
        training = data[name[0]]
        return (data[name] - training.mean(1, keepdims=True)) / training.std(1, keepdims=True)

    u, y = scaled("u"), scaled("y")
    _, fit, settings = METHODS[method]
    if fit is fit_nnctrl:
        fit = partial(fit, effort=effort)
    end = min(u.shape[1], TUNING_SAMPLES)
    cut = 3 * end // 4

    def validation_error(setting):
        simulate = fit(u[:, :cut], y[:, :cut], seed, **setting)
        return rmse(simulate, u[:, cut:end], y[:, cut:end], warmup).mean()

    start = time.process_time()
    setting = min(settings, key=validation_error) if len(settings) > 1 else settings[0]
    tuning = time.process_time() - start
    simulate = fit(u, y, seed, **setting)
    seconds = time.process_time() - tuning

    unit = data["unit"].item() * data["y"].std(axis=1)
    tests = sorted(name[1:] for name in data if name.startswith("u_test"))
    scores = [unit * rmse(simulate, scaled(f"u{t}"), scaled(f"y{t}"), warmup) for t in tests]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return np.concatenate(scores), seconds, tuning, peak


def row(record, method, label, scores, *costs):
    listed = " / ".join(f"{score:.3g}" for score in scores)
    cells = [record, method, label, listed, *(f"{cost:.1f}" for cost in costs)]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("records", nargs="*", default=RECORDS, help=", ".join(RECORDS))
    parser.add_argument("--methods", nargs="+", choices=list(METHODS), default=["nnctrl"])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="of identify")
    options = parser.parse_args()
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    print("| record | method | seed | test RMSE | fit s | tuning s | MiB |\n" + "| --- " * 7 + "|")
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for record in options.records:
            for method in options.methods:
                if find_spec(METHODS[method][0]) is None:
                    print(f"| {record} | {method} | | not installed | | | |")
                elif (record, method) == ("steam_generator", "sysidentpy"):
                    print(f"| {record} | {method} | | takes only one output | | | |")
                else:
                    results = []
                    for seed in seeds:
                        job = pool.submit(run, record, method, seed, options.effort)
                        results.append(job.result())
                        row(record, method, seed, *results[-1])
                    row(record, method, "median", *(np.median(c, axis=0) for c in zip(*results)))


if __name__ == "__main__":
    main()
