#!/usr/bin/python3
"""What the link network adds on grids and tables: beside k-means, untrained, and with its memory off."""
import argparse
import tempfile
from pathlib import Path

import netCDF4
import numpy as np
from scipy.ndimage import gaussian_filter
from sklearn.cluster import KMeans

from measure import measure
from ocean_change import Runs

VARIANTS = {"k-means": ["--method=kmeans"], "CESM": ["--method=cesm"], "Memory off": ["--memory=off"],
            "No training": ["--epochs=0"], "LSTM-ESCM": []}


def print_row(title: str, cells: list[str] | list[float]) -> None:
    print(f"| {title} | {' | '.join(cell if isinstance(cell, str) else f'{cell:.1f}' for cell in cells)} |", flush=True)


def read_grid(path: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Times x latitudes x longitudes with NaN on land, and the two axes, rising."""
    with netCDF4.Dataset(path) as file:
        field = next(variable for variable in file.variables.values() if variable.ndim == 3)
        lat, lon = (file[name][:].data for name in field.dimensions[1:])
        return field[:].astype("d").filled(np.nan)[:, np.argsort(lat)], np.sort(lat), lon


def write_years(path: Path, values: np.ndarray, lat: np.ndarray, lon: np.ndarray) -> Path:
    with netCDF4.Dataset(path, "w") as file:
        axes = {"time": (182 + 365.25 * np.arange(len(values)), "days since 1970-01-01"),
                "lat": (lat, "degrees_north"), "lon": (lon, "degrees_east")}
        for name, (ticks, units) in axes.items():
            file.createDimension(name, len(ticks))
            file.createVariable(name, "d", name).units = units
            file[name][:] = ticks
        file.createVariable("sst", "f", tuple(axes), fill_value=-999).units = "degC"
        file["sst"][:] = np.ma.masked_invalid(values)
    return path


def noisy_water(runs: Runs, cobe: Path) -> None:
    """Annual means, warmed by 3 degrees: the area in another class than k-means gives without noise."""
    months, lat, lon = read_grid(cobe)
    clean = months.reshape(30, 12, *months.shape[1:]).mean(1) + np.linspace(0, 3, 30)[:, None, None]
    area = np.isfinite(clean) * np.cos(np.radians(lat))[:, None]
    truth = runs.labels(write_years(runs.folder / "years.nc", clean, lat, lon), "--window=1", "--method=kmeans")
    for title, size, reach in [("no noise", 0, 0), ("1 °C, cell by cell", 1, 0), ("1 °C, in patches", 1, 1.5)]:
        noise = gaussian_filter(np.random.default_rng(0).normal(size=clean.shape), (0, reach, reach))
        grid = write_years(runs.folder / "years.nc", clean + size * noise / noise.std(), lat, lon)
        print_row(f"SST, {title}: wrong", [100 * np.average(runs.labels(grid, "--window=1", *options) != truth, weights=area)
                                           for options in VARIANTS.values()])


def regions(runs: Runs, title: str, grid: Path, count: int) -> None:
    """Online. The yardstick is scikit-learn's k-means on every window so far, and all are scored here."""
    values, lat, _ = read_grid(grid)
    sea = np.isfinite(values).all(0)
    area = np.broadcast_to(np.cos(np.radians(lat))[:, None], sea.shape)[sea]

    def variations(months: int) -> np.ndarray:
        """Windows x months x cells, in unit length, with the seasons of the first months removed."""
        years = values[:months, sea].reshape(-1, 12, sea.sum())
        windows = (years - years.mean(0)).reshape(-1, 24, sea.sum())
        windows -= windows.mean(1, keepdims=True)
        return windows / np.linalg.norm(windows, axis=1, keepdims=True).clip(1e-30)

    whole = variations(len(values) // 24 * 24)

    def explained(labels: np.ndarray) -> float:
        shares = []
        for now, later in zip(labels, whole[1:]):
            raw = later * area
            series = np.stack([raw[:, now == label].sum(1) for label in range(now.max() + 1)], 1)
            series /= np.linalg.norm(series, axis=0).clip(1e-30)
            shares.append(np.average((series[:, now] * later).sum(0).clip(0) ** 2, weights=area))
        return 100 * float(np.mean(shares))

    past = [KMeans(count, n_init=10, random_state=0).fit_predict(variations(24 * end).reshape(-1, sea.sum()).T)
            for end in range(1, len(whole))]
    found = [explained(runs.labels(grid, "--find=regions", f"--clusters={count}", "--mode=online", *options)[:, sea])
             for options in VARIANTS.values()]
    print_row(f"{title}: explained (k-means on all the past: {explained(np.array(past)):.1f})", found)


def moving_groups(runs: Runs, title: str, noise: float, leaving: float, features: int, *mode: str) -> None:
    """Four drifting groups of 150 points over 12 steps. At each step a share of the points takes a new group."""
    random = np.random.default_rng(0)
    centres, labels, rows = random.normal(size=(4, features)), np.arange(600) % 4, []
    centres *= 3 / np.linalg.norm(centres, axis=1, keepdims=True)
    for step in range(12):
        centres += 0.1 * random.normal(size=centres.shape)
        labels = np.where(random.random(600) < leaving, random.integers(4, size=600), labels)
        values = centres[labels] + noise * random.normal(size=(600, features))
        rows.append(np.column_stack([np.arange(600), np.full(600, step), labels, values]))
    table = runs.folder / "groups.csv"
    np.savetxt(table, np.vstack(rows), "%g", ",", header="id,time,label," + ",".join(f"f{i}" for i in range(features)), comments="")
    outputs = [measure(runs.escm, "run", table, *mode, *options, repeats=1).output for options in VARIANTS.values()]
    print_row(f"Simulated table, {title}: wrong", [float(output.split("error ")[1].split()[0]) for output in outputs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("ocean", type=Path, help="the folder of real grids")
    args = parser.parse_args()
    cobe = args.ocean / "cobe_sst_natl_monthly.nc"
    print_row("In percent", list(VARIANTS))
    print_row("---", ["---"] * len(VARIANTS))
    with tempfile.TemporaryDirectory() as folder:
        runs = Runs(args.escm, Path(folder))
        noisy_water(runs, cobe)
        regions(runs, "COBE, 8 regions", cobe, 8)
        regions(runs, "Heat content, 6 regions", args.ocean / "lenapy_ohc.nc", 6)
        moving_groups(runs, "groups that overlap", 1.3, 0, 8)
        moving_groups(runs, "the same, 5 % leave each step", 1.3, 0.05, 8)
        moving_groups(runs, "clear groups, 5 % leave, online", 0.5, 0.05, 8, "--mode=online")


if __name__ == "__main__":
    main()
