"""Run the works under one peer, through driver.c, and check their results."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from works import Array, Work

LANGUAGES = {".c": "c", ".cc": "c++", ".F90": "fortran", ".cu": "cuda"}

# The norm of the error over that of the result.
TOLERANCES = {"d": 1e-9, "f": 5e-5, "i": 1e-12}

# Each peer's folder of libraries, and its environment.
PEERS: dict[str, tuple[str, dict[str, str]]] = {
    "cuda": ("cuda", {}),
    "accplug": ("accplug", {"ACC_DEVICE_TYPE": "nvidia"}),
    "stock": ("stock", {"ACC_DEVICE_TYPE": "nvidia"}),
    "expert": ("expert", {}),
    "library": ("library", {}),
    "openmp": ("openmp", {}),
    "multicore": ("accplug", {"ACC_DEVICE_TYPE": "multicore"}),
    "one-core": ("accplug", {"ACC_DEVICE_TYPE": "multicore",
                             "OMP_NUM_THREADS": "1"}),
}


@dataclass
class Result:
    work: str
    size: str
    peer: str
    form: str = ""
    language: str = ""
    seconds: float = 0
    problem: str = ""
    sketches: list[list[float]] = field(default_factory=list)


class DriverDied(Exception):
    pass


class Driver:
    """A driver process, which starts again if a work kills it."""

    def __init__(self, peer: str) -> None:
        self.folder, settings = PEERS[peer]
        self.environment = os.environ | settings
        self.process: subprocess.Popen[str] | None = None
        self.arrays: list[Array] = []

    def ask(self, *words: object) -> str:
        if not self.process:
            self.process = subprocess.Popen(
                [*os.environ.get("RUN_UNDER", "").split(), "./driver",
                 f"{self.folder}/peer.so"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                env=self.environment)
        assert self.process.stdout
        print(*words, file=self.process.stdin, flush=True)
        while line := self.process.stdout.readline():
            # A driver that dies leaves its last line unfinished.
            if line.startswith("=") and line.endswith("\n"):
                return line[1:].strip()
            print(line, end="")
        raise DriverDied(f"the driver ended with status {self.close()}")

    def close(self) -> int:
        process, self.process, self.arrays = self.process, None, []
        if not process:
            return 0
        print(process.communicate()[0], end="")
        return process.returncode

    def use(self, arrays: list[Array]) -> None:
        if arrays == self.arrays:
            return
        self.ask("clear")
        for array in arrays:
            self.ask("array", array.type, array.count, array.place[0],
                     int(array.checked), array.fill[0], array.parameter)
        self.arrays = arrays

    def run(self, library: str, function: str, shape: tuple[int, int],
            budget: float, result: Result) -> None:
        *sketches, time = self.ask(
            "run", library, function, *shape, budget).split("|")[1:]
        result.seconds = float(time)
        result.sketches = [[float(number) for number in text.split()]
                           for text in sketches]


def enter_pack() -> None:
    """Work in this file's folder, with the libraries that it carries."""
    os.chdir(Path(__file__).parent)
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(
        [os.path.abspath("lib"), *filter(None, [os.getenv("LD_LIBRARY_PATH")])])


def measure(peer: str, cases: list[tuple[Work, str]], forms: list[str],
            languages: list[str], budget: float) -> list[Result]:
    """Time each library's version of each case."""
    driver = Driver(peer)
    libraries = [
        (path, path.parent.name, LANGUAGES[path.suffixes[0]])
        for path in sorted(Path(driver.folder).glob("*/*.so"))]
    if driver.folder == "accplug":
        libraries = [entry for entry in libraries if entry[1] in forms]
    libraries = [entry for entry in libraries
                 if entry[2] in [*languages, "cuda"]]

    results: list[Result] = []
    for work, size in cases:
        function = work.function or work.name
        shape = getattr(work, size)
        before = len(results)
        for path, form, language in libraries:
            result = Result(work.name, size, peer, form, language)
            try:
                if driver.ask("has", path, function) == "no":
                    continue
                driver.use(work.arrays(*shape))
                driver.run(str(path), function, shape, budget, result)
            except DriverDied as death:
                result.problem = str(death)
            results.append(result)
        if (len(results) == before and driver.folder == "accplug"
                and "parallel" in forms and len(languages) == 3):
            results.append(Result(work.name, size, peer, problem="not built"))
    driver.close()
    return results


def check(work: Work, result: Result, reference: Result) -> None:
    """Set RESULT's problem if its arrays differ from REFERENCE's."""
    arrays = [array for array in work.arrays(*getattr(work, result.size))
              if array.checked]
    for array, got, want in zip(arrays, result.sketches, reference.sketches):
        allowed = TOLERANCES[array.type] * want[0]
        if not all(abs(left - right) <= allowed
                   for left, right in zip(got, want)):
            result.problem = (f"result differs from {reference.peer}'s: "
                              f"{got[:2]} against {want[:2]}")

# SPDX-License-Identifier: GPL-3.0-or-later
