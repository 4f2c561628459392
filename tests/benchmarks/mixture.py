#!/usr/bin/python3
"""`--method gmm` beside scikit-learn's GaussianMixture, on the same leading components of real profiles."""
import argparse
import json
import tempfile
import time
from pathlib import Path

import netCDF4
import numpy as np
from sklearn.decomposition import PCA
from sklearn.mixture import GaussianMixture

from measure import measure


def components(levitus: Path) -> np.ndarray:
    """Every month's profiles of both variables in the upper ten levels, as points x 6."""
    with netCDF4.Dataset(levitus) as file:
        fields = np.ma.concatenate([v[:, :10] for v in file.variables.values() if v.ndim == 4], 1)
    profiles = np.ma.compress_rows(np.moveaxis(fields, 1, -1).reshape(-1, fields.shape[1]))
    # Whitened, so that the program's own standardising and choice of components change no likelihood.
    return PCA(6, whiten=True).fit_transform((profiles - profiles.mean(0)) / profiles.std(0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("levitus", type=Path, help="a grid with levels")
    args = parser.parse_args()
    points = components(args.levitus)
    print(f"{len(points)} profiles\n\n| Classes | ESCM Studio | scikit-learn |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(f"{folder}/points.csv", np.c_[np.arange(len(points)), np.ones(len(points)), points], "%.8g", ",",
                   header="id,time,a,b,c,d,e,f", comments="")
        for count in (4, 8, 12):
            ours, theirs = [], []
            for seed in range(3):
                measure(args.escm, "run", f"{folder}/points.csv", "--method=gmm", "--structure=compact",
                        f"--clusters={count}", f"--seed={seed}", f"--out={folder}/run.json", repeats=1)
                run = json.loads(Path(folder, "run.json").read_text())
                ours.append((run["seconds"], run["snapshots"][0]["log_likelihood"]))
                start = time.perf_counter()
                mixture = GaussianMixture(count, random_state=seed).fit(points)
                theirs.append((time.perf_counter() - start, mixture.score(points)))
            print(f"| {count} |", *("{:.3f} s, {:.3f} |".format(*np.median(runs, 0)) for runs in (ours, theirs)))


if __name__ == "__main__":
    main()
