#!/usr/bin/python3
"""Times each reader, method, export and view on simulated inputs of usual size and of ten times that."""
import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.io
from scipy import ndimage

from measure import measure

SCALES = (1, 10)
BOX = ["--lat=-55,-25", "--lon=-10,60"]
Command = Callable[[int], list[str | Path]]


def write_inputs(folder: Path, scale: int) -> None:
    random = np.random.default_rng(0)
    points, steps = 1000 * scale, 10
    values = 4 * random.normal(size=(8, 4))[:, np.arange(points) % 4, None] + random.normal(size=(8, points, steps))
    scipy.io.savemat(folder / f"array{scale}.mat", {"values": values})
    rows = np.column_stack([*np.divmod(np.arange(points * steps), steps), values.reshape(8, -1).T])
    np.savetxt(folder / f"table{scale}.csv", rows, "%.6g", ",", header="id,time,a,b,c,d,e,f,g,h", comments="")

    kinds = np.arange(400 * scale) % 20
    pictures = ndimage.gaussian_filter(random.normal(size=(20, 32, 32))[kinds] + random.normal(size=(len(kinds), 32, 32)), (0, 1, 1))
    scipy.io.savemat(folder / f"images{scale}.mat",
                     {"fea": np.uint8(np.clip(128 + 80 * pictures, 0, 255)).reshape(len(kinds), -1), "gnd": kinds[:, None] + 1})

    scenery = np.uint8(np.clip(128 + 400 * ndimage.gaussian_filter(random.normal(size=(480, 1300)), 2), 0, 255))
    (folder / f"frames{scale}").mkdir()
    for frame in range(30 * scale):
        (folder / f"frames{scale}" / f"{frame}.pgm").write_bytes(b"P5 640 480 255\n" + scenery[:, 2 * frame:2 * frame + 640].tobytes())


def commands(programs: Path, folder: Path, argo: list[Path]) -> dict[str, Command]:
    escm = programs / "escm"
    inputs: dict[str, Command] = {
        "tracks": lambda scale: [f"demo:motion?density={scale}"],
        "grid": lambda scale: [*argo, *(BOX if scale == 1 else [])],
        "CSV": lambda scale: [folder / f"table{scale}.csv"],
        "MAT array": lambda scale: [folder / f"array{scale}.mat"],
        "images": lambda scale: [folder / f"images{scale}.mat"],
    }

    def on(kind: str, action: str, *flags: str | Path) -> Command:
        return lambda scale: [escm, action, *inputs[kind](scale), *flags]

    table: dict[str, Command] = {"Start-up": lambda _: [escm, "--version"]}
    table |= {f"Read: {kind}": on(kind, "info") for kind in inputs if kind != "tracks"}
    table["Follow points"] = lambda scale: [programs / "escm-track", folder / f"frames{scale}", "--out", folder / "out.mat"]
    for kind in ("tracks", "grid"):
        for method in ("lstm-escm", "cesm", "affect", "static", "kmeans"):
            table[f"`{method}`: {kind}"] = on(kind, "run", "--method", method)
        table[f"`lstm-escm` online: {kind}"] = on(kind, "run", "--mode=online")
    table["`lstm-escm`: CSV, clusters `auto`"] = on("CSV", "run")
    table["`isasp`: images"] = on("images", "run")
    for ending in ("csv", "nc", "mat", "png", "pdf"):
        table[f"`kmeans` and `.{ending}`: grid"] = on("grid", "run", "--method=kmeans", "--out", folder / f"out.{ending}")
    return table


def window_times(programs: Path, inputs: list[str | Path]) -> dict[str, str]:
    """window_speed prints a name, the CPU time and the UI thread's longest stall; "view: Flow" is one of a group."""
    worst: dict[str, tuple[int, int]] = {}
    for line in measure("xvfb-run", "-a", programs / "window_speed", *inputs, repeats=1).output.splitlines()[1:]:
        name, cpu, stall = line.rsplit(maxsplit=2)
        group = f"slowest {name.split(':')[0]}" if ":" in name else name
        before = worst.get(group, (0, 0))
        worst[group] = max(before[0], int(cpu)), max(before[1], int(stall))
    return {group: f"{cpu} ms, stall {stall}" for group, (cpu, stall) in worst.items()}


def window_rows(programs: Path, kind: str, inputs: list[list[str | Path]]) -> None:
    usual, large = (window_times(programs, given) for given in inputs)
    for name in usual:
        print(f"| Window, {kind}: {name} | {usual[name]} | {large[name]} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the bin folder of a build with tests")
    parser.add_argument("argo", type=Path, help="a folder with two global files in the Roemmich-Gilson layout")
    args = parser.parse_args()
    argo = sorted(args.argo.glob("*.nc"))

    print("| Feature | Usual | Large |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for scale in SCALES:
            write_inputs(folder, scale)
        for feature, command in commands(args.programs, folder, argo).items():
            runs = [measure(*command(scale), repeats=2) for scale in SCALES]
            print(f"| {feature} | " + " | ".join(f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" for run in runs) + " |", flush=True)
    window_rows(args.programs, "tracks", [[f"demo:motion?density={scale}"] for scale in SCALES])
    window_rows(args.programs, "grid", [["demo:ocean"], [*argo]])


if __name__ == "__main__":
    main()
