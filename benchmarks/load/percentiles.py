from collections.abc import Mapping
from statistics import quantiles


def print_percentiles(seconds_by_kind: Mapping[str, list[float]]) -> None:
    print(f"\n{'ms':<34}{'requests':>9}{'median':>8}{'95%':>8}{'99%':>8}{'slowest':>9}")
    for kind, seconds in seconds_by_kind.items():
        times = [each * 1000 for each in seconds]
        cuts = quantiles(times, n=100, method="inclusive") if len(times) > 1 else times * 99
        figures = "".join(f"{cuts[percent - 1]:>8.1f}" for percent in (50, 95, 99))
        print(f"{kind:<34}{len(times):>9}{figures}{max(times):>9.1f}")
