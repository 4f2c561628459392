#!/usr/bin/python3
"""Static OMP on Hopkins 155: escm's whole process beside the time that scikit-learn spends computing.

Needs: python3-scipy python3-sklearn
"""
import argparse
import json
import resource
import subprocess
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.io
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import SpectralClustering
from sklearn.linear_model import orthogonal_mp
from threadpoolctl import threadpool_limits


def cluster(window: np.ndarray, motions: int) -> np.ndarray:
    """The paper's features, an atom for each motion, and spectral clustering of |C| + |C|^T."""
    points = np.linalg.svd(window, full_matrices=False)[2][:4 * motions]
    points = np.asfortranarray(points / np.linalg.norm(points, axis=0))
    weights = np.zeros((points.shape[1],) * 2)
    for j in range(len(weights)):
        point = points[:, j].copy()
        points[:, j] = 0
        weights[j] = np.abs(orthogonal_mp(points, point, n_nonzero_coefs=motions))
        points[:, j] = point
    return SpectralClustering(motions, affinity="precomputed", random_state=0).fit_predict(weights + weights.T)


def error(labels: np.ndarray, truth: np.ndarray) -> float:
    table = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(table, (labels, truth), 1)
    return 100 * (1 - table[linear_sum_assignment(-table)].sum() / len(truth))


@dataclass
class Bench:
    names: list[str]
    error: float
    seconds: float
    cpu: float


def bench(escm: Path, folder: Path, preset: str, threads: int) -> Bench:
    start, start_cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    report = json.loads(subprocess.check_output(
        [escm, "bench", folder, "--method=static", "--solver=omp", f"--preset={preset}", f"--threads={threads}",
         "--json"]))
    return Bench([sequence["name"] for sequence in report["sequences"]], report["mean_error_percent"],
                 time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start_cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("folder", type=Path, help="the Hopkins 155 folder")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()

    ours = {preset: bench(args.escm, args.folder, preset, args.threads) for preset in ("tuned", "paper")}

    threadpool_limits(args.threads)
    warnings.simplefilter("ignore")  # OMP's graphs are rarely connected
    errors, seconds, cpu = [], 0.0, 0.0
    for name in ours["paper"].names:
        file = scipy.io.loadmat(args.folder / name / f"{name}_truth.mat")
        truth = np.unique(file["s"].ravel(), return_inverse=True)[1]
        frames, motions = file["x"][:2].transpose(2, 0, 1), int(truth.max()) + 1
        windows = np.split(frames, range(2 * motions, len(frames) - 2 * motions + 1, 2 * motions))
        start, start_cpu = time.perf_counter(), time.process_time()
        labels = [cluster(window.reshape(-1, len(truth)), motions) for window in windows]
        seconds += time.perf_counter() - start
        cpu += time.process_time() - start_cpu
        errors.append(np.mean([error(found, truth) for found in labels[1:]]))

    print(f"scikit-learn {np.mean(errors):6.2f} % {seconds:7.2f} s {cpu:7.2f} s of CPU")
    for preset, our in ours.items():
        print(f"escm, {preset}  {our.error:6.2f} % {our.seconds:7.2f} s {our.cpu:7.2f} s of CPU"
              f"  {seconds / our.seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
