import importlib
import threading
from concurrent.futures import ThreadPoolExecutor

from drf_spectacular.generators import SchemaGenerator

from config.site import api_docs


def test_first_requests_that_come_together_make_the_schema_once(rf, monkeypatch):
    together, made = threading.Barrier(4), []
    get_schema = SchemaGenerator.get_schema

    def counted(*arguments, **options):
        made.append(1)
        return get_schema(*arguments, **options)

    def ask(_):
        together.wait(30)
        return api_docs.schema(rf.get("/api/v1/schema")).content

    monkeypatch.setattr(SchemaGenerator, "get_schema", counted)
    importlib.reload(api_docs)
    with ThreadPoolExecutor(4) as threads:
        replies = set(threads.map(ask, range(4)))
    assert (len(replies), len(made)) == (1, 1)
