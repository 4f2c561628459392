"""What python3-netcdf4 makes of a saved result. Arguments: file, and the latitude and longitude of a cell."""
import sys

import netCDF4
import numpy as np

file = netCDF4.Dataset(sys.argv[1])
label, time = file["label"], file["time"]
north, east = file["lat"][:], file["lon"][:]
if north.ndim == 1:
    east, north = np.meshgrid(east, north)
cell = np.unravel_index(np.hypot(north - float(sys.argv[2]), east - float(sys.argv[3])).argmin(), north.shape)
print("dimensions", *label.dimensions)
print("cells", label[0].count(), file["confidence"][0].count())
print("cell", label[0][cell], file["confidence"][0][cell])
print("flags", *np.atleast_1d(label.flag_values), label.flag_meanings, label.flag_values.dtype == label.dtype)
if "since" in time.units:
    bounds = netCDF4.num2date(file[time.bounds][:], time.units, time.calendar)
    print("covers", time.calendar, bounds[0, 0], "to", bounds[0, 1], "ends", bounds[-1, 1])
for name in file.ncattrs():
    print(name, file.getncattr(name))
