"""Turn results into tables and a chart."""

import math
from statistics import geometric_mean

from measure import Result
from works import WORKS

GROUPS = {work.name: work.group for work in WORKS}
Case = tuple[str, str]


def times(results: list[Result], peer: str) -> dict[Case, float]:
    """One time for each case: stock GCC's best, else the mean over languages
    of the plain form."""
    found: dict[Case, list[float]] = {}
    for result in results:
        if (result.peer == peer and not result.problem
                and result.form not in ("kernels", "restrict")):
            found.setdefault((result.work, result.size), []).append(
                result.seconds)
    return {case: min(values) if peer == "stock" else geometric_mean(values)
            for case, values in found.items()}


def ratios(top: dict[Case, float], bottom: dict[Case, float]
           ) -> dict[Case, float]:
    return {case: top[case] / bottom[case] for case in top if case in bottom}


def print_table(title: str, columns: dict[str, dict[Case, float]]) -> None:
    """Columns whose names end in "us" hold seconds."""
    columns = {name: cells for name, cells in columns.items() if cells}
    if not columns:
        return
    print(f"\n{title}\n")
    print("|work|size|" + "|".join(columns) + "|")
    print("|-|-|" + "-:|" * len(columns))
    for case in ((work.name, size) for work in WORKS
                 for size in ("small", "large")):
        if any(case in cells for cells in columns.values()):
            texts = ["" if case not in cells
                     else f"{cells[case] * 1e6:.1f}" if name.endswith("us")
                     else f"{cells[case]:.2f}"
                     for name, cells in columns.items()]
            print(f"|{case[0]:15}|{case[1]}|"
                  + "|".join(f"{text:>7}" for text in texts) + "|")


def print_means(title: str, speeds: dict[Case, float]) -> None:
    parts = []
    for name, groups in (("all", "basic feature kernel program"),
                         ("kernels only", "basic feature kernel"),
                         ("whole programs", "program"),
                         ("patterns", "pattern"), ("steps", "step"),
                         ("patterns and steps", "pattern step")):
        values = [speed for case, speed in speeds.items()
                  if GROUPS[case[0]] in groups.split()]
        if values:
            parts.append(f"{name} {geometric_mean(values):.2f} ({len(values)})")
    if parts:
        worst = min(speeds, key=speeds.__getitem__)
        print(f"\nGeometric mean speed over {title}: {', '.join(parts)}; "
              f"lowest {speeds[worst]:.2f} ({' '.join(worst)})")


def print_forms(results: list[Result], cuda: dict[Case, float]) -> None:
    columns: dict[str, dict[Case, float]] = {}
    ours = [result for result in results
            if result.peer == "accplug" and not result.problem]
    varied = {result.work for result in ours if result.form != "parallel"}
    for result in sorted(ours, key=lambda result: (
            result.language, result.form != "parallel", result.form)):
        case = (result.work, result.size)
        if result.work in varied and case in cuda:
            columns.setdefault(f"{result.language} {result.form}", {})[case] = (
                result.seconds / cuda[case])
    print_table("accplug's time over CUDA's, by language and form", columns)


def print_report(results: list[Result], bandwidth: float) -> None:
    cuda, ours, stock = (times(results, peer)
                         for peer in ("cuda", "accplug", "stock"))
    # The fastest CUDA of any kind, for the works that have been tuned.
    tuned = [cuda, times(results, "expert"), times(results, "library")]
    expert = {case: min(peer[case] for peer in tuned if case in peer)
              for case in cuda
              if tuned[1] and GROUPS[case[0]] in ("pattern", "step")}
    floors = {(work.name, "large"):
              work.traffic * math.prod(work.large) / bandwidth
              for work in WORKS if work.traffic and bandwidth}
    print_table("GPU: accplug's speed over each peer's, and its share of the "
                "card's bandwidth", {
                    "CUDA us": cuda, "accplug us": ours,
                    "CUDA": ratios(cuda, ours), "stock": ratios(stock, ours),
                    "expert": ratios(expert, ours),
                    "library": ratios(times(results, "library"), ours),
                    "bandwidth": ratios(floors, ours),
                    "stock us": {} if ours else stock})
    print_forms(results, cuda)

    openmp, multicore = times(results, "openmp"), times(results, "multicore")
    print_table("CPU: multicore's speed over each peer's", {
        "OpenMP us": openmp, "multicore us": multicore,
        "OpenMP": ratios(openmp, multicore),
        "one core": ratios(times(results, "one-core"), multicore)})

    print_means("CUDA", ratios(cuda, ours))
    print_means("expert CUDA", ratios(expert, ours))
    print_means("stock GCC", ratios(stock, ours))
    print_means("OpenMP", ratios(openmp, multicore))


def chart(results: list[Result], card: str) -> str:
    """An SVG of accplug's speed over CUDA's, on a logarithmic axis."""
    speeds = ratios(times(results, "cuda"), times(results, "accplug"))
    names = sorted({name for name, _ in speeds if GROUPS[name] != "runtime"},
                   key=lambda name: -speeds.get((name, "large"), 0))
    bottom = 50 + 20 * len(names)

    def position(speed: float) -> float:
        return 290 + 80 * math.log2(min(max(speed, 0.25), 32))

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="760" '
             f'height="{bottom + 25}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="10" y="20" font-size="14">Speed over plain CUDA on '
             f'{card} (dark: large size, light: small size)</text>']
    for tick in (0.25, 0.5, 1, 2, 4, 8, 16, 32):
        parts.append(f'<path d="M{position(tick)} 40V{bottom}" stroke="#ccc"/>'
                     f'<text x="{position(tick)}" y="{bottom + 15}" '
                     f'text-anchor="middle">{tick}x</text>')
    for row, name in enumerate(names):
        top = 45 + 20 * row
        parts.append(f'<text x="120" y="{top + 12}" text-anchor="end">'
                     f'{name}</text>')
        for size, offset, colour in (("large", 4, "#1f5fa8"),
                                     ("small", 12, "#9cc2e8")):
            if (name, size) in speeds:
                parts.append(f'<path d="M{position(1)} {top + offset}'
                             f'H{position(speeds[name, size]):.1f}" '
                             f'stroke="{colour}" stroke-width="8"/>')
    return "\n".join([*parts, "</svg>\n"])

# SPDX-License-Identifier: GPL-3.0-or-later
