"""The list of works: their two sizes, and the arrays that each takes."""

from dataclasses import dataclass, replace
from typing import Callable

DOUBLE, FLOAT, INT = "d", "f", "i"


@dataclass(frozen=True)
class Array:
    """An argument.  driver.c explains the fields."""

    type: str
    count: int
    checked: bool = False
    place: str = "device"
    fill: str = "uniform"
    parameter: int = 0


def out(element: str, count: int) -> Array:
    return Array(element, count, checked=True)


def host(*arrays: Array) -> list[Array]:
    return [replace(array, place="host") for array in arrays]


@dataclass(frozen=True)
class Work:
    """GROUP is basic, feature, kernel or program; or pattern or step, which
    have means of their own; or runtime or late, which are in none."""

    name: str
    group: str
    small: tuple[int, int]
    large: tuple[int, int]
    arrays: Callable[[int, int], list[Array]]
    # The bytes that a streaming work must move, for each of its N * M elements.
    traffic: int = 0
    function: str = ""


def vectors(element: str, outputs: int, inputs: int,
            count: Callable[[int, int], int] = lambda n, m: n * m
            ) -> Callable[[int, int], list[Array]]:
    """Arrays of one type and length."""
    return lambda n, m: ([out(element, count(n, m))] * outputs
                         + [Array(element, count(n, m))] * inputs)


def square(n: int, _: int) -> int:
    return n * n


def cube(n: int, _: int) -> int:
    return n * n * n


def row_arrays(n: int, m: int) -> list[Array]:
    return [out(DOUBLE, m), Array(DOUBLE, n * m)]


def both_sides(n: int, _: int) -> list[Array]:
    return [Array(DOUBLE, n), *host(Array(DOUBLE, n))]


def sparse(rows: str) -> Callable[[int, int], list[Array]]:
    return lambda n, m: [out(DOUBLE, n), Array(INT, n + 1, fill=rows),
                         Array(INT, 32 * n + 32, fill="columns", parameter=n),
                         Array(DOUBLE, 32 * n + 32), Array(DOUBLE, n)]


RESULT = host(out(DOUBLE, 1))
SMALL = (500_009, 1)

WORKS = [
    Work("empty", "runtime", (1, 1), (1, 1), vectors(DOUBLE, 1, 0)),
    Work("start_up", "runtime", (1, 1), (1, 1), lambda n, m: []),
    *(Work(way + suffix, "runtime", (small, 1), (large, 1), both_sides,
           function=way)
      for way in ("upload", "download")
      for suffix, small, large in (("_8_4k", 1, 1 << 9),
                                   ("_64k_256k", 1 << 13, 1 << 15),
                                   ("_1m_16m", 1 << 17, 1 << 21),
                                   ("", 1 << 24, 1 << 27))),
    *(Work(name, "runtime", (1 << 10, queues), (1 << 24, queues),
           lambda n, m: [*both_sides(n, m), out(DOUBLE, n // 16)],
           function="overlap")
      for name, queues in (("one_queue", 1), ("two_queues", 2))),
    Work("time_loop", "runtime", (256, 1000), (100_000, 1000),
         vectors(DOUBLE, 2, 0, lambda n, m: n)),
    Work("pipeline", "runtime", (1 << 17, 16), (1 << 20, 32),
         lambda n, m: host(out(DOUBLE, n * m))),
    Work("small_sum", "runtime", (256, 100), (10_000, 100),
         lambda n, m: RESULT + [Array(DOUBLE, n)]),
    Work("twenty_arrays", "runtime", (256, 100), (256, 1000),
         lambda n, m: [out(DOUBLE, n)]),
    Work("ten_creates", "runtime", (1000, 10), (1_000_000, 10),
         lambda n, m: host(Array(DOUBLE, 10 * n))),
    Work("lookups", "runtime", (1000, 1000), (1_000_000, 1000),
         lambda n, m: []),
    Work("triad", "basic", SMALL, (1 << 26, 1), vectors(DOUBLE, 1, 2), 24),
    Work("saxpy", "basic", SMALL, (1 << 26, 1), vectors(FLOAT, 1, 1), 12),
    Work("dot", "basic", SMALL, (1 << 26, 1),
         lambda n, m: RESULT + [Array(DOUBLE, n)] * 2, 16),
    Work("stencil", "basic", (701, 650), (8192, 8192),
         vectors(DOUBLE, 1, 1), 16),
    Work("dgemm", "basic", (300, 1), (2048, 1), vectors(DOUBLE, 1, 2, square)),
    Work("nbody", "basic", (4000, 1), (65536, 1), vectors(FLOAT, 3, 4)),
    Work("maths_double", "basic", SMALL, (30_000_000, 1),
         vectors(DOUBLE, 1, 1)),
    Work("maths_float", "basic", SMALL, (30_000_000, 1), vectors(FLOAT, 1, 1)),

    Work("rows_long", "feature", (10_000, 60), (100_000, 400), row_arrays, 8,
         "row_sums"),
    Work("rows_short", "feature", (20, 30_000), (20, 2_000_000), row_arrays, 8,
         "row_sums"),
    Work("bins", "feature", SMALL, (50_000_000, 1),
         lambda n, m: host(out(INT, 256))
         + [Array(INT, n, fill="keys", parameter=256)], 4),
    Work("columns", "feature", (10_000, 40), (200_000, 72),
         lambda n, m: vectors(DOUBLE, 1, 2)(n, m) + [Array(DOUBLE, 2 * n * m)]),
    Work("routine", "feature", SMALL, (20_000_000, 1),
         vectors(DOUBLE, 1, 2), 24),
    Work("declared", "feature", SMALL, (1 << 24, 1),
         lambda n, m: vectors(DOUBLE, 1, 1)(n, m) + host(Array(DOUBLE, n)), 24),

    Work("streams", "kernel", SMALL, (20_000_000, 1),
         lambda n, m: RESULT + [out(DOUBLE, n)] * 3, 96),
    Work("max_norm", "kernel", SMALL, (50_000_001, 1),
         lambda n, m: host(out(FLOAT, 1)) + [Array(FLOAT, n)] * 2, 8),
    Work("standardise", "kernel", SMALL, (25_000_000, 1),
         vectors(DOUBLE, 1, 1), 32),
    Work("stencil3d", "kernel", (75, 1), (330, 1), vectors(DOUBLE, 1, 1, cube)),
    Work("wave", "kernel", (80, 1), (320, 1), vectors(FLOAT, 1, 3, cube)),
    Work("jacobi", "kernel", (500, 50), (4096, 20),
         lambda n, m: RESULT + vectors(DOUBLE, 1, 1, square)(n, m)),
    Work("sgemm", "kernel", (250, 400), (3000, 1500),
         lambda n, m: [out(FLOAT, n * n)] + [Array(FLOAT, n * m)] * 2),
    Work("gemv", "kernel", (900, 700), (7000, 6000),
         lambda n, m: row_arrays(n, m) + [Array(DOUBLE, n)], 8),
    Work("gemv_transposed", "kernel", (900, 700), (7000, 6000),
         lambda n, m: row_arrays(m, n) + [Array(DOUBLE, m)], 8),
    Work("transpose", "kernel", (900, 700), (8000, 6000),
         vectors(FLOAT, 1, 1), 8),
    Work("convolution", "kernel", (640, 480), (7680, 4320),
         lambda n, m: vectors(FLOAT, 1, 1)(n, m) + [Array(FLOAT, 49)]),
    Work("spmv", "kernel", (20_000, 1), (1_000_000, 1), sparse("rows"), 404),
    Work("cg", "kernel", (300, 25), (3000, 25), vectors(DOUBLE, 1, 4, square)),
    Work("histogram", "kernel", (500_009, 1024), (40_000_000, 1024),
         lambda n, m: [out(INT, m), Array(FLOAT, n)]),
    Work("lbm", "kernel", (400, 200), (3000, 2000),
         vectors(FLOAT, 1, 1, lambda n, m: 9 * n * m), 72),
    Work("physics", "kernel", (8000, 40), (200_000, 72),
         lambda n, m: [out(DOUBLE, n * m), out(DOUBLE, n)]
         + [Array(DOUBLE, n * m)] * 3),
    Work("fdtd", "kernel", (150, 200), (1000, 200),
         vectors(DOUBLE, 3, 0, square)),

    Work("heat", "program", (400, 25), (4000, 25),
         lambda n, m: host(*vectors(DOUBLE, 1, 1, square)(n, m))),
    Work("options", "program", (200_000, 1), (10_000_000, 1),
         lambda n, m: host(*vectors(DOUBLE, 2, 3)(n, m))),
    Work("kmeans", "program", (50_000, 10), (4_000_000, 10),
         lambda n, m: host(out(DOUBLE, 128), out(INT, n),
                           Array(DOUBLE, n), Array(DOUBLE, n))),
    Work("edges", "program", (800, 600), (7680, 4320),
         lambda n, m: host(*vectors(FLOAT, 1, 3)(n, m))),

    Work("couple", "pattern", (3000, 30), (40_000, 60),
         lambda n, m: [out(DOUBLE, 5 * n * m), Array(DOUBLE, 25 * n * m)], 280),
    Work("systems", "pattern", (30_000, 1), (2_000_000, 1),
         lambda n, m: [out(DOUBLE, 5 * n), Array(DOUBLE, 25 * n),
                       Array(DOUBLE, 5 * n)], 280),
    Work("lines", "pattern", (70, 4000), (200, 100_000), vectors(DOUBLE, 1, 2)),
    Work("spectral", "pattern", (200, 512), (20_000, 512),
         lambda n, m: vectors(DOUBLE, 1, 1)(n, m)
         + [Array(DOUBLE, 3 * n * m), Array(DOUBLE, 64)], 40),
    Work("sized", "pattern", (70, 1), (310, 1), vectors(DOUBLE, 1, 1, cube)),
    Work("strided", "pattern", (60, 1), (270, 1), vectors(DOUBLE, 2, 1, cube)),
    Work("skewed", "pattern", (20_000, 1), (1_500_000, 1), sparse("skewed"),
         function="spmv"),
    Work("pairs", "pattern", (1500, 1), (25_000, 1),
         lambda n, m: RESULT + [Array(DOUBLE, n)] * 3),
    Work("heavy", "pattern", (200, 2000), (2000, 50_000),
         lambda n, m: vectors(DOUBLE, 1, 1)(n, 1)),
    Work("boxes", "pattern", (100, 40), (2000, 100),
         lambda n, m: [out(DOUBLE, n * m),
                       Array(INT, 27 * n, fill="keys", parameter=n),
                       *[Array(DOUBLE, n * m)] * 2]),
    Work("indices", "pattern", (30, 20), (120, 60),
         lambda n, m: [out(FLOAT, (n * m) ** 2),
                       Array(FLOAT, ((n + 2) * m) ** 2)]),
    Work("records", "pattern", (70_000, 1), (6_000_000, 1),
         lambda n, m: [out(DOUBLE, 7 * n)], 112),
    Work("products", "pattern", (60_000, 24), (9_000_000, 40),
         lambda n, m: [out(FLOAT, 2 * n), Array(FLOAT, 2 * (n + m)),
                       Array(FLOAT, 2 * m)]),

    Work("chain", "step", (500, 450), (7000, 6000), vectors(DOUBLE, 1, 1)),
    Work("flux", "step", (500, 450), (7000, 6000), vectors(DOUBLE, 1, 1)),
    Work("diffusion", "step", (450, 50), (6500, 25),
         vectors(DOUBLE, 2, 0, square)),
    Work("running_sum", "step", SMALL, (50_000_000, 1),
         vectors(DOUBLE, 1, 1), 16),
    Work("compaction", "step", SMALL, (80_000_000, 1),
         lambda n, m: host(out(INT, 1)) + vectors(FLOAT, 1, 1)(n, m), 6),
    Work("gauss_seidel", "step", (500, 450), (5000, 4500),
         vectors(DOUBLE, 1, 1)),

    Work("shallow", "late", (300, 50), (3500, 10),
         vectors(DOUBLE, 4, 0, square)),
    Work("distances", "late", (600, 30), (7000, 75),
         lambda n, m: [out(FLOAT, n * n)] + [Array(FLOAT, n * m)] * 2),
    Work("springs", "late", (30_000, 24), (1_500_000, 40),
         lambda n, m: vectors(DOUBLE, 2, 2)(n, 1)
         + [Array(INT, n * m, fill="keys", parameter=n)]),
    Work("softmax", "late", (500, 900), (3000, 20_000), vectors(FLOAT, 1, 1)),
    Work("chessboard", "late", (350, 40), (5000, 5),
         vectors(DOUBLE, 1, 1, square)),
    Work("covariance", "late", (260, 200), (2500, 1200),
         lambda n, m: [out(DOUBLE, n * n), Array(DOUBLE, n * m)]),
    Work("elimination", "late", (500, 200), (4500, 12),
         vectors(DOUBLE, 1, 0, square)),
    Work("spectrum", "late", (3000, 500), (150_000, 1000),
         lambda n, m: [out(DOUBLE, n), Array(DOUBLE, m)]),
    Work("tables", "late", (400_000, 3000), (30_000_000, 3000),
         lambda n, m: [out(FLOAT, n), Array(INT, n, fill="keys", parameter=m),
                       Array(FLOAT, m)]),
    Work("advection", "late", (50, 5), (200, 7),
         lambda n, m: vectors(FLOAT, 1, 1)(n ** 3, m)
         + [Array(FLOAT, 3 * n ** 3)]),
    Work("deposit", "late", (100_000, 40), (6_000_000, 700),
         lambda n, m: [out(DOUBLE, m * m), *vectors(DOUBLE, 1, 1)(n, 4)]),
    Work("orbits", "late", (200_000, 1), (10_000_000, 1),
         vectors(DOUBLE, 1, 2)),
]

# SPDX-License-Identifier: GPL-3.0-or-later
