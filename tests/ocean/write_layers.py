"""Writes a model file in which temp and u are 20 - depth / 200. Arguments: the path, and the kind of layers.

Depths are by the formulas of appendix D of the CF conventions.
"""
import sys

import netCDF4
import numpy as np

path, kind = sys.argv[1:]
file = netCDF4.Dataset(path, "w")
for name, size in dict(ocean_time=2, s_rho=10, eta_rho=2, xi_rho=3, eta_u=2, xi_u=2).items():
    file.createDimension(name, size)


def add(name, dimensions, values, **attributes):
    variable = file.createVariable(name, "f8", dimensions.split())
    variable.setncatts(attributes)
    variable[...] = values


h = np.array([[300.0, 2000, 3000], [1500, 2500, 4000]])
eta = np.array([-1.5, 2]).reshape(2, 1, 1, 1) * np.ones((2, 3))
s = ((np.arange(10) - 9.5) / 10).reshape(10, 1, 1)
a, b, hc = 3.0, 0.4, 200.0
C = (1 - b) * np.sinh(a * s) / np.sinh(a) + b * (np.tanh(a * (s + 0.5)) / (2 * np.tanh(a / 2)) - 0.5)
k = np.arange(1, 11).reshape(10, 1, 1)
zlev = -400.0 * (k - 3)
stretched = "s: s_rho C: Cs_r eta: zeta depth: h depth_c: hc"


def form1(h, eta):
    S = hc * s + (h - hc) * C
    return S + eta * (1 + S / h)


def form2(h, eta):
    return eta + (eta + h) * (hc * s + h * C) / (hc + h)


def sigma_z(h, eta):
    return np.where(k <= 3, eta + s * (np.minimum(hc, h) + eta), zlev)


def double_sigma(h, eta):
    f = 0.5 * (100 + 200) + 0.5 * (100 - 200) * np.tanh(2 * a / (100 - 200) * (h - 2000))
    return -np.where(k <= 5, s * f, f + (s - 1) * (h - f)) + 0 * eta


name, terms, height = {
    "sigma": ("ocean_sigma_coordinate", "sigma: s_rho eta: zeta depth: h", lambda h, eta: eta + s * (h + eta)),
    "s": ("ocean_s_coordinate", "s: s_rho eta: zeta depth: h a: theta_s b: theta_b depth_c: hc",
          lambda h, eta: eta * (1 + s) + hc * s + (h - hc) * C),
    "g1": ("ocean_s_coordinate_g1", stretched, form1),
    "sigma_z": ("ocean_sigma_z_coordinate", "sigma: s_rho eta: zeta depth: h depth_c: hc zlev: zlev", sigma_z),
    "sigma_z_counted": ("ocean_sigma_z_coordinate",
                        "sigma: s_rho eta: zeta depth: h depth_c: hc nsigma: nsigma zlev: zlev", sigma_z),
    "double_sigma": ("ocean_double_sigma_coordinate",
                     "sigma: s_rho depth: h z1: z1 z2: z2 a: theta_s href: href k_c: k_c", double_sigma),
}.get(kind, ("ocean_s_coordinate_g2", stretched, form2))
if kind.startswith("sigma_z"):
    s = -(k - 0.5) / 3
if kind == "double_sigma":
    s = (k - 0.5) / 5
if kind == "no_zeta":
    eta = 0 * eta
else:
    add("zeta", "ocean_time eta_rho xi_rho", eta[:, 0], units="meter")
if kind != "no_h":
    add("h", "eta_rho xi_rho", h / 1000, units="kilometer")
if kind == "agrif":
    file.setncatts(dict(VertCoordType="NEW", hc=hc, Cs_r=C.ravel()))
else:
    add("s_rho", "s_rho", s.ravel(), standard_name=name, formula_terms=terms, positive="up", valid_min=-1.0)
    add("Cs_r", "s_rho", C.ravel())
    add("hc", "", hc, units="meter")
add("zlev", "s_rho", np.ma.masked_where((k <= 3) & (kind == "sigma_z"), zlev).ravel())
for constant, value in dict(theta_s=a, theta_b=b, nsigma=3, z1=100, z2=200, href=2000, k_c=5).items():
    add(constant, "", value)

add("ocean_time", "ocean_time", [0, 86400], units="seconds since 2010-01-01", calendar="gregorian_proleptic")
add("mask_rho", "eta_rho xi_rho", [[1, 1, 0], [1, 1, 1]])
for cells, field, at in ("rho", "temp", lambda x: x), ("u", "u", lambda x: (x[..., 1:] + x[..., :-1]) / 2):
    plane = f"eta_{cells} xi_{cells}"
    east, north = np.meshgrid([10.0, 11, 12], [-40.0, -39])
    add(f"lon_{cells}", plane, at(east), units="degree_east", standard_name="grid_longitude_at_cell_center")
    add(f"lat_{cells}", plane, at(north), units="degree_north", standard_name="grid_latitude_at_cell_center")
    add(field, f"ocean_time s_rho {plane}", 20 + height(at(h), at(eta)) / 200,
        coordinates=f"lon_{cells} lat_{cells} s_rho ocean_time")
file.close()
