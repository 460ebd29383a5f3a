"""A rediss:// broker proves who it is."""

import runpy

import pytest
import trustme
from celery import Celery
from kombu.exceptions import OperationalError

from config.settings import jobs, storage
from tests.support.servers import Redis, free_port


@pytest.fixture
def connect(tmp_path, monkeypatch):
    """Connects as Celery would to a Redis whose certificate, from ca.pem, is for `name`."""
    if not Redis.is_installed():
        pytest.skip(Redis.MISSING)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def connect(name, query=""):
        port, pem = free_port(), tmp_path / "redis.pem"
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
        monkeypatch.setattr(storage, "REDIS_URL", f"rediss://127.0.0.1:{port}/0{query}")
        monkeypatch.setattr(storage, "REDIS_TIMEOUT_SECONDS", 30)
        app = Celery(set_as_current=False, fixups=[])
        app.config_from_object(runpy.run_path(jobs.__file__), namespace="CELERY")
        tls = ("--tls-port", str(port), "--tls-cert-file", pem, "--tls-key-file", pem)
        with Redis(*tls, "--tls-auth-clients", "no") as redis, app.connection_for_write() as broker:
            redis.client.ping()  # By now it listens on both ports.
            return broker.ensure_connection(max_retries=0).connected

    return connect


def test_a_certificate_from_an_unknown_authority_is_refused(connect):
    with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
        connect("127.0.0.1")


def test_a_trusted_certificate_must_be_for_that_host(connect, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert connect("127.0.0.1")
    with pytest.raises(OperationalError, match="mismatch"):
        connect("other.example.org")


def test_the_url_can_name_the_hosts_own_authority(connect, tmp_path):
    query = f"?ssl_ca_certs={tmp_path / 'ca.pem'}"
    assert connect("127.0.0.1", query)
    with pytest.raises(OperationalError, match="mismatch"):
        connect("other.example.org", query)
