"""python -m benchmarks.coach: whether skill tells players apart, and whether marks hold."""

import argparse
import os

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30, help="of each variant; at least 3")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from benchmarks.coach.measure import report

    report(options.deals, options.seed)


if __name__ == "__main__":
    main()
