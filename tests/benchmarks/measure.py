"""Times one whole process."""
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
        # GNU time, since a child of this process would start with this one's memory on its account.
        done = subprocess.run(["/usr/bin/time", "--format=%M", *command], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        runs.append(Measured(done.stdout, time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6))
    return min(runs, key=lambda run: run.seconds)
