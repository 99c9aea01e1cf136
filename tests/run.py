"""usage: run.py FOLDER [PATTERN]

Runs the Python tests in one folder of tests/. The Makefile sets HOOK2WAVE to the program.
"""

import os
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[2:]] or None
# A finding's tests are in a file of its own name.
tests = loader.discover(
    str(HERE / sys.argv[1]), "*.py" if sys.argv[1] == "findings" else "test*.py"
)
result = unittest.TextTestRunner(sys.stdout, failfast="FAILFAST" in os.environ).run(tests)
for test, reason in result.skipped:
    print(f"skipped {test.id()}: {reason}")
failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
failed += len(result.unexpectedSuccesses)
skipped, known = len(result.skipped), len(result.expectedFailures)
for test, _ in result.expectedFailures:
    print(f"expected failure, which does not count as passed: {test.id()}")
passed = max(result.testsRun - failed - skipped - known, 0)
print(f"{passed} passed, {failed} failed, {skipped} skipped")
sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)
