#!/usr/bin/env python3
"""Fails on an include against the grain, or on a file outside its layer's namespace."""

import re
import subprocess
import sys
from pathlib import Path

# A layer is a folder with all under it. It sees the layers named here, and all that those see.
# A * stands for each kind of data, none of which sees another.
SEES: dict[str, list[str]] = {
    "core/base": [],
    "core/data": ["core/base"],
    "core/cluster": ["core/data"],
    "core/features": ["core/cluster"],
    "core/methods": ["core/features"],
    "core/kinds": ["core/methods"],
    "core/kinds/*": ["core/kinds"],
    "core/run": ["core/kinds"],
    "core/io": ["core/run", "core/kinds/*", "resources"],
    "resources": [],
    "ui/common": ["core/io"],
    "ui/model": ["ui/common"],
    "ui/plot": ["ui/common"],
    "ui/kinds/*/drawing": ["ui/plot"],
    "ui/scene": ["ui/plot"],
    "ui/views": ["ui/model", "ui/scene"],
    "ui/teaching": ["ui/views"],
    "ui/panels": ["ui/teaching"],
    "ui/research": ["ui/panels"],
    "ui/kinds/*": ["ui/panels", "ui/kinds/*/drawing"],
    "ui/window": ["ui/research", "ui/kinds/*"],
    "app/program": ["core/run"],
    "app/track": ["app/program", "core/io"],
    "app/cli": ["app/program", "ui/plot"],
    "app/studio": ["app/program", "ui/window"],
}

# The first that fits.
NAMESPACES: dict[str, str] = {
    "core/base": "escm",
    "core/data": "escm",
    "core/io": "escm::io",
    "core": "escm::core",
    "ui": "escm::ui",
    "app": "escm::app",
}


def place_of(file: str) -> tuple[str, str]:
    """The layer, and the kind of data if the layer has one."""
    for layer in sorted(SEES, key=len, reverse=True):
        if match := re.match(layer.replace("*", "([^/]+)") + "/", file):
            return layer, "".join(match.groups())
    sys.exit(f"{file} is in no layer. Add its folder to {Path(__file__).name}.")


def sees(layer: str, other: str) -> bool:
    return layer == other or any(sees(below, other) for below in SEES[layer])


def faults_in(file: str) -> list[str]:
    text = Path(file).read_text()
    layer, kind = place_of(file)
    faults = []
    for included in re.findall(r'^#include "(.+)"', text, re.MULTILINE):
        other, other_kind = place_of(included) if not included.startswith("hwy/") else (layer, kind)
        if not sees(layer, other) or (kind and other_kind and kind != other_kind):
            faults.append(f"{file} may not include {included}")
    namespace = next(name for folder, name in NAMESPACES.items() if file.startswith(folder + "/"))
    for opened in re.findall(r"^namespace (escm[\w:]*) \{", text, re.MULTILINE):
        if opened.removesuffix("::HWY_NAMESPACE").removesuffix("::archive") != namespace:
            faults.append(f"{file} opens {opened}, not {namespace}")
    return faults


def main() -> None:
    listed = subprocess.check_output(["git", "ls-files", "core", "ui", "app"], text=True).split()
    faults = [fault for file in listed if file.endswith((".cpp", ".h")) for fault in faults_in(file)]
    sys.exit("\n".join(faults) or 0)


main()
