"""Runs a unittest file and reports in TAP, so that Meson counts its tests and shows its skips."""

import sys
import unittest
from collections.abc import Iterator
from pathlib import Path


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from flatten(member)
        else:
            yield member


def main() -> None:
    path = Path(sys.argv[1])
    tests = list(flatten(unittest.defaultTestLoader.discover(str(path.parent), path.name)))
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        result = unittest.TestResult()
        test.run(result)
        for failed, trace in result.errors + result.failures:
            # Meson shows a failed program's standard error, but not its TAP comments.
            print(f"{failed}\n{trace}", file=sys.stderr)
        skip = f" # SKIP skipped: {result.skipped[0][1]}" if result.skipped else ""
        print(
            f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {test.id()}{skip}", flush=True
        )


if __name__ == "__main__":
    main()
