"""Times one whole process."""
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Measured:
    output: str
    seconds: float
    megabytes: float


def measure(*command: str | Path, repeats: int = 3) -> Measured:
    """The quickest of a few runs: wall time, and the most memory held at once."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"Failed: {' '.join(map(str, command))}")
        runs.append(Measured(output, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6))
    return min(runs, key=lambda run: run.seconds)
