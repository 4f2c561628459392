#!/usr/bin/python3
"""Static OMP in scikit-learn on Hopkins 155: the peer of `escm bench --method static --solver omp`."""
import argparse
import time
import warnings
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the Hopkins 155 folder")
    args = parser.parse_args()

    threadpool_limits(2)
    warnings.simplefilter("ignore")  # OMP's graphs are rarely connected
    errors, seconds = [], 0.0
    for folder in sorted(path for path in args.folder.iterdir() if path.is_dir() and path.name != "dancing"):
        file = scipy.io.loadmat(folder / f"{folder.name}_truth.mat")
        truth = np.unique(file["s"].ravel(), return_inverse=True)[1]
        frames, motions = file["x"][:2].transpose(2, 0, 1), int(truth.max()) + 1
        windows = np.split(frames, range(2 * motions, len(frames) - 2 * motions + 1, 2 * motions))
        start = time.perf_counter()
        labels = [cluster(window.reshape(-1, len(truth)), motions) for window in windows]
        seconds += time.perf_counter() - start
        errors.append(np.mean([error(found, truth) for found in labels[1:]]))
    print(f"{len(errors)} sequences, mean error {np.mean(errors):.2f} %, {seconds:.2f} s")


if __name__ == "__main__":
    main()
