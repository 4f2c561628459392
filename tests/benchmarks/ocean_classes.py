#!/usr/bin/python3
"""How good the default classes are on the paper's box, judged from the files by an independent reader."""
import argparse
import tempfile
from pathlib import Path

import netCDF4
import numpy as np

from measure import measure

WINDOW = 24


def standardised(path: Path, latitudes: np.ndarray, longitudes: np.ndarray, months: int) -> np.ndarray:
    """Months x cells at 1000 dbar."""
    with netCDF4.Dataset(path) as file:
        name = next(name for name in file.variables if name.endswith("_MEAN"))
        level = int(np.abs(file["PRESSURE"][:] - 1000).argmin())
        rows = np.abs(file["LATITUDE"][:][:, None] - latitudes).argmin(0)
        columns = ((file["LONGITUDE"][:][:, None] - longitudes) % 360).argmin(0)
        values = (file[name][level] + file[name.replace("MEAN", "ANOMALY")][:months, level])[:, rows, columns]
    return np.asarray((values - values.mean()) / values.std())


def explained(features: np.ndarray, labels: np.ndarray) -> float:
    within = sum(features[:, labels == label].var(1).sum() * np.mean(labels == label) for label in set(labels))
    return float(1 - within / features.var(1).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("argo", type=Path, help="a folder with the two Roemmich-Gilson files, unpacked")
    args = parser.parse_args()

    print("| Method | Least variance explained | Cold class's edge moves south | Most cells changing |\n|---|---|---|---|")
    for method in ("lstm-escm", "cesm", "kmeans"):
        with tempfile.TemporaryDirectory() as folder:
            measure(args.escm, "run", args.argo, "--lat=-55,-25", "--lon=-10,60", f"--window={WINDOW}",
                    f"--method={method}", f"--out={folder}/classes.csv", repeats=1)
            table = np.genfromtxt(f"{folder}/classes.csv", delimiter=",", names=True)
        table = table.reshape(int(table["snapshot"].max()), -1)
        labels, latitudes, longitudes = table["label"], table["lat"][0], table["lon"][0]
        fields = np.stack([standardised(path, latitudes, longitudes, WINDOW * len(labels))
                           for path in sorted(args.argo.glob("*.nc"))], 1)
        least = min(map(explained, fields.reshape(len(labels), -1, len(latitudes)), labels))
        edges = [np.mean([latitudes[cold & (longitudes == place)].max() for place in set(longitudes[cold])])
                 for cold in labels == labels.max()]
        changing = (labels[1:] != labels[:-1]).mean(1).max()
        print(f"| `{method}` | {100 * least:.1f} % | {edges[0] - edges[-1]:.1f}° | {100 * changing:.1f} % |")


if __name__ == "__main__":
    main()
