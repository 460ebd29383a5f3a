import ast
import doctest
import importlib
import inspect
import pkgutil

import pytest

from games import rules

MODULES = [f"games.rules.{module.name}" for module in pkgutil.iter_modules(rules.__path__)]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_hold(name):
    exported = {each: getattr(rules, each) for each in rules.__all__}
    assert not doctest.testmod(importlib.import_module(name), extraglobs=exported).failed


@pytest.mark.parametrize("name", MODULES)
def test_every_public_function_class_and_method_has_a_docstring(name):
    tree = ast.parse(inspect.getsource(importlib.import_module(name)))
    definitions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.ClassDef))
    assert [n.name for n in definitions if n.name[0] != "_" and not ast.get_docstring(n)] == []
