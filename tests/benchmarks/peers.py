#!/usr/bin/python3
"""escm's whole process beside the seconds that each peer spends computing, with two threads each."""
import argparse
import re
from pathlib import Path

from measure import measure

SUMMARY = re.compile(r"mean error ([\d.]+) %, ([\d.]+) s")
READ_BOX = """
import sys, netCDF4, numpy
for path in sys.argv[1:]:
    with netCDF4.Dataset(path) as file:
        name = next(name for name in file.variables if name.endswith("_MEAN"))
        level = int(numpy.abs(file["PRESSURE"][:] - 1000).argmin())
        for columns in (slice(330, 360), slice(0, 40)):
            box = (level, slice(10, 40), columns)
            values = file[name][box] + file[name.replace("MEAN", "ANOMALY")][(slice(None), *box)]
            values * file["BATHYMETRY_MASK"][box]
"""


def compare(case: str, ours: list[str | Path], peer: list[str | Path]) -> None:
    theirs = SUMMARY.search(measure("/usr/bin/python3", *peer, repeats=2).output)
    our = measure(*ours, "--threads=2", repeats=5)
    summary = SUMMARY.search(our.output)
    assert theirs and summary
    print(f"| {case} | {our.seconds:.2f} s, {summary[1]} %, {our.megabytes:.0f} MB | {theirs[2]} s, {theirs[1]} % "
          f"| {float(theirs[2]) / our.seconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("hopkins", type=Path, help="the Hopkins 155 folder")
    parser.add_argument("--prototype", type=Path, help="a PyTorch LSTM-ESCM, run as: PROTOTYPE paper|tuned FOLDER")
    parser.add_argument("--argo", type=Path, help="a folder with the two Roemmich-Gilson files, unpacked")
    args = parser.parse_args()

    bench = [args.escm, "bench"]
    print("| Case | escm | Peer | Times as fast |\n|---|---|---|---|")
    if args.prototype:
        one = args.hopkins / "1R2RC"
        compare("The paper's network on `1R2RC`", [*bench, one, "--method=lstm-escm", "--preset=paper"],
                [args.prototype, "paper", one])
        compare("Tuned LSTM-ESCM on all 155", [*bench, args.hopkins, "--method=lstm-escm"],
                [args.prototype, "tuned", args.hopkins])
    compare("Static OMP on all 155", [*bench, args.hopkins, "--method=static", "--solver=omp"],
            [Path(__file__).with_name("static_omp.py"), args.hopkins])
    if args.argo:
        files = sorted(args.argo.glob("*.nc"))
        our = measure(args.escm, "info", *files, "--lat=-55,-25", "--lon=-10,60", repeats=10)
        peer = measure("/usr/bin/python3", "-c", READ_BOX, *files, repeats=10)
        print(f"| Reading the paper's box, both whole processes | {our.seconds:.2f} s, {our.megabytes:.0f} MB "
              f"| {peer.seconds:.2f} s, {peer.megabytes:.0f} MB | {peer.seconds / our.seconds:.1f} |")


if __name__ == "__main__":
    main()
