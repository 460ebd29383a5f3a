import doctest
import inspect

import pytest

import solver

EXPORTED = [getattr(solver, name) for name in solver.__all__]


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, EXPORTED)))
def test_each_exported_function_has_an_example_that_runs(function):
    [examples] = doctest.DocTestFinder().find(function)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0
