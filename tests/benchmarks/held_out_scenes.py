#!/usr/bin/python3
"""Would settings chosen without a scene serve it? A scene is a sequence together with its _g subsets."""
import argparse
import itertools
import json
import re
from pathlib import Path

import numpy as np

from measure import measure

CHOICES = {"lambda": (0.03, 0.1, 0.3), "hidden": (4, 16), "epochs": (10, 20, 50), "rate": (0.002, 0.008)}


def errors(escm: Path, folder: Path, flags: list[str]) -> dict[str, float]:
    report = json.loads(measure(escm, "bench", folder, "--method=lstm-escm", "--json", *flags, repeats=1).output)
    return {sequence["name"]: sequence["error_percent"] for sequence in report["sequences"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("escm", type=Path, help="the program")
    parser.add_argument("hopkins", type=Path, help="the Hopkins 155 folder")
    args = parser.parse_args()

    default = errors(args.escm, args.hopkins, [])
    scenes = np.array([re.sub(r"_g\d\d$", "", name) for name in default])
    settings = [[f"--{name}={value}" for name, value in zip(CHOICES, values)]
                for values in itertools.product(*CHOICES.values())]
    table = np.array([list(errors(args.escm, args.hopkins, flags).values()) for flags in settings])
    held_out = np.empty(len(scenes))
    for scene in set(scenes):
        held = scenes == scene
        held_out[held] = table[table[:, ~held].mean(1).argmin(), held]
    print(f"{len(set(scenes))} scenes. Defaults: {np.mean(list(default.values())):.2f} %. "
          f"Chosen without the scene: {held_out.mean():.2f} %. "
          f"All {len(settings)} settings: {table.mean(1).min():.2f} to {table.mean(1).max():.2f} %.")


if __name__ == "__main__":
    main()
