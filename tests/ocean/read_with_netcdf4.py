"""An independent reader. Arguments: variable, level, files. Prints dates, then step, place and value of some cells."""
import sys

import cftime
import netCDF4
import numpy as np

name, level, *paths = sys.argv[1:]
dates, planes = [], []
for path in paths:
    file = netCDF4.Dataset(path)
    field = file[name]
    near = [file[n] for n in (*getattr(field, "coordinates", "").split(), *field.dimensions) if n in file.variables]

    def axis(test):
        found = next((v for v in near if test(getattr(v, "units", "") + " " + getattr(v, "standard_name", ""))), None)
        if found is not None:
            found.set_auto_mask(False)
        return found

    time = axis(lambda text: "since" in text)
    north = axis(lambda text: "north" in text or "latitude" in text)[:]
    east = axis(lambda text: "east" in text or "longitude" in text)[:]
    if north.ndim == 1:
        east, north = np.meshgrid(east, north)
    calendar = getattr(time, "calendar", "standard").lower()
    if time.units.startswith("months"):
        calendar = "360_day"
    if "since 0000" in time.units:
        calendar = "proleptic_gregorian"
    stamps = cftime.num2date(np.atleast_1d(time[...]), time.units, calendar)
    climatology = hasattr(time, "climatology")
    dates += [f"{0 if climatology else d.year} {d.month} {0 if time.units.startswith('months') else d.day}" for d in stamps]
    values = field[:].astype(float).filled(np.nan).reshape(len(stamps), -1, *north.shape)
    vertical = next((v for v in near if hasattr(v, "positive")), None)
    planes += list(values[:, 0 if vertical is None else np.abs(vertical[:].data - float(level)).argmin()])

planes = np.array(planes)
sea = np.argwhere(np.abs(planes) < 1e9)
print(len(dates), *dates, len({(row, column) for _, row, column in sea[sea[:, 0] == 0]}))
for step, row, column in sea[np.random.default_rng(0).choice(len(sea), 200)]:
    print(step, north[row, column], east[row, column], planes[step, row, column])
