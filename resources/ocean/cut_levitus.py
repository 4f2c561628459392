#!/usr/bin/python3
"""Write levitus_box.inc, the observed part of the ocean demo. Needs python3-netcdf4 and ferret-datasets."""
from pathlib import Path

import netCDF4
import numpy as np

SOURCE: str = "/usr/share/ferret-vis/data/levitus_climatology.cdf"
DEPTHS: list[int] = [0, 100, 200, 400, 600, 800, 1000, 1200, 1500, 2000]
OFFSETS: dict[str, int] = {"TEMP": 0, "SALT": 35}
LAND: int = 32767


def main() -> None:
    lines = [
        "// Levitus 1982, Climatological Atlas of the World Ocean (NOAA); written by cut_levitus.py.",
        "// Thousandths of temperature, then of salinity less 35, by depth, latitude and longitude.",
    ]
    with netCDF4.Dataset(SOURCE) as atlas:
        levels = [list(atlas["ZAXLEVITR"][:]).index(depth) for depth in DEPTHS]
        rows = [list(atlas["YAXLEVITR"][:]).index(latitude) for latitude in np.arange(-54.5, -25)]
        columns = [list(atlas["XAXLEVITR"][:] % 360).index(east % 360) for east in np.arange(-9.5, 60)]
        for name, offset in OFFSETS.items():
            box = atlas[name][:][np.ix_(levels, rows, columns)]
            packed = np.ma.round(1000 * (box - offset)).filled(LAND).astype(int)
            lines += [",".join(map(str, row)) + "," for row in packed.reshape(-1, len(columns))]
    Path(__file__).with_name("levitus_box.inc").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
