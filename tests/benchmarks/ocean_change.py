#!/usr/bin/python3
"""Whether default classes show true change on real grids, judged from the saved files by an independent reader."""
import argparse
import shutil
import tempfile
from pathlib import Path

import netCDF4
import numpy as np

from measure import measure


class Runs:
    def __init__(self, escm: Path, folder: Path) -> None:
        self.escm, self.folder = escm, folder

    def labels(self, grid: Path, *options: str, name: str = "run.nc") -> np.ndarray:
        """Windows x latitudes x longitudes; 0 for none."""
        measure(self.escm, "run", grid, *options, f"--out={self.folder / name}", repeats=1)
        return self.read("label", name).filled(0)

    def read(self, variable: str, name: str = "run.nc") -> np.ma.MaskedArray:
        with netCDF4.Dataset(self.folder / name) as file:
            return file[variable][:]


def same(first: np.ndarray, second: np.ndarray) -> str:
    both = (first > 0) & (second > 0)
    return f"{100 * np.mean(first[both] == second[both]):.1f} %"


def resampled(source: Path, target: Path, axis: str, keep: np.ndarray) -> Path:
    with netCDF4.Dataset(source) as old, netCDF4.Dataset(target, "w") as new:
        for name, dimension in old.dimensions.items():
            new.createDimension(name, len(keep) if name == axis else len(dimension))
        for name, variable in old.variables.items():
            variable.set_auto_maskandscale(False)
            attributes = dict(variable.__dict__)
            copy = new.createVariable(name, variable.dtype, variable.dimensions,
                                      fill_value=attributes.pop("_FillValue", None))
            copy.set_auto_maskandscale(False)
            copy.setncatts(attributes)
            copy[:] = variable[:].take(keep, variable.dimensions.index(axis)) if axis in variable.dimensions else variable[:]
    return target


def warming(runs: Runs, cobe: Path) -> None:
    labels = runs.labels(cobe, name="cobe.nc")
    latitudes = runs.read("lat", "cobe.nc")
    weights = np.cos(np.radians(latitudes))[:, None]
    with netCDF4.Dataset(shutil.copyfile(cobe, runs.folder / "warmed.nc"), "r+") as file:
        sst = file["sst"][:]
        file["sst"][:] = sst + np.linspace(0, 3, len(sst))[:, None, None]
        means = sst[:24 * len(labels), np.argsort(file["lat"][:])].reshape(len(labels), 24, *labels.shape[1:]).mean(1)
    area = ((labels == 1) * weights).sum((1, 2))
    isotherm = np.quantile(means[labels > 0].compressed(), 1 - np.mean(labels[labels > 0] == 1))
    above = (((means > isotherm) & (labels > 0)) * weights).sum((1, 2))
    print(f"| COBE: the warmest class's area against that above its isotherm | r = {np.corrcoef(area, above)[0, 1]:.3f} |")
    warmed = ((runs.labels(runs.folder / "warmed.nc") == 1) * weights).sum((1, 2))
    print(f"| That class's growth under a simulated ramp of 3 °C, against none | {warmed[-1] / warmed[0] * area[0] / area[-1]:.2f} times |")
    part = runs.labels(cobe, f"--classes={runs.folder / 'cobe.nc'}", "--lat=25,45", "--from=1990-01", "--window=24")
    rows = np.isin(latitudes, runs.read("lat"))
    print(f"| Its saved classes on 25° to 45° N from 1990: the same | {same(part, labels[10:, rows])} |")


def sampling(runs: Runs, levitus: Path) -> None:
    whole = runs.labels(levitus, "--level=0:2000")
    with netCDF4.Dataset(levitus) as file:
        depth, latitude = next(v.dimensions[1:3] for v in file.variables.values() if v.ndim == 4)
        depths, latitudes = file[depth][:], file[latitude][:]
    keep = np.flatnonzero((depths > 700) | (np.arange(len(depths)) % 3 == 0))
    thin = runs.labels(resampled(levitus, runs.folder / "depths.nc", depth, keep), "--level=0:2000")
    print(f"| Levitus 0 to 2000 m, with one level in three above 700 m: the same | {same(thin, whole)} |")
    keep = np.flatnonzero((np.abs(latitudes) < 40) | (np.arange(len(latitudes)) % 2 == 0))
    thin = runs.labels(resampled(levitus, runs.folder / "rows.nc", latitude, keep), "--level=0:2000")
    print(f"| The same, with every other latitude beyond 40° | {same(thin, whole[:, keep])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("ocean", type=Path, help="the folder of real grids")
    args = parser.parse_args()
    levitus = args.ocean / "levitus94_monthly_ts_4deg.nc"
    cobe = args.ocean / "cobe_sst_natl_monthly.nc"
    with tempfile.TemporaryDirectory() as folder:
        runs = Runs(args.escm, Path(folder))
        print("| Check | Result |\n|---|---|")
        warming(runs, cobe)
        for title, grid, options in [("GODAS", args.ocean / "godas_105m_gulf_of_alaska_monthly.nc", []),
                                     ("Levitus at 200 m, 6 classes", levitus, ["--level=200", "--clusters=6"])]:
            agreement = same(runs.labels(grid, *options), runs.labels(grid, *options, "--method=cesm"))
            print(f"| {title}: the same number from LSTM-ESCM and CESM | {agreement} |")
        sampling(runs, levitus)
    print("\n| Next window explained | k-means | CESM | LSTM-ESCM |\n|---|---|---|---|")
    for title, grid, count in [("COBE", cobe, 8), ("Ocean heat content", args.ocean / "lenapy_ohc.nc", 6)]:
        scores = [measure(args.escm, "run", grid, "--find=regions", f"--clusters={count}",
                          f"--method={method}", repeats=1).output.split("explained ")[1].split(",")[0]
                  for method in ("kmeans", "cesm", "lstm-escm")]
        print(f"| {title}, {count} regions | {' | '.join(scores)} |")


if __name__ == "__main__":
    main()
