"""Mail on its way from a request, through the queue, to a real server."""

import re
import runpy
import shutil
import socket
from datetime import timedelta

import pytest
import time_machine
import trustme
from allauth.account.models import EmailAddress
from celery import current_app
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts import mail, smtp
from accounts.addresses import verified_address
from accounts.models import Mail, User
from config.base.logs import TextFormatter
from config.settings import mail as mail_settings
from config.settings import web
from tests.support.mail_server import MailServer
from tests.support.queue import run_queued_tasks

ANN = "ann@example.org"


@pytest.fixture
def use_server(settings, monkeypatch):
    def use(url, site="https://cards.example.org"):
        monkeypatch.setenv("EMAIL_URL", url)
        monkeypatch.setattr(web, "YUKON_URL", site)
        for name, value in runpy.run_path(mail_settings.__file__).items():
            if name.startswith(("EMAIL_", "MAIL_", "DEFAULT_FROM")) or name.endswith("_MAIL"):
                setattr(settings, name, value)

    return use


@pytest.fixture
def server(use_server):
    with MailServer() as running:
        use_server(running.url)
        yield running


@pytest.fixture
def hung_server(use_server, settings):
    """Takes connections, and says nothing."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        use_server(f"smtp://127.0.0.1:{listener.getsockname()[1]}")
        settings.EMAIL_TIMEOUT = 0.2
        yield


@pytest.fixture
def later(run_worker, settings):
    """Lets time pass, then runs the scheduled sweep and the worker."""
    with time_machine.travel(timezone.now()) as clock:

        def wait(**duration):
            clock.shift(timedelta(**duration))
            current_app.send_task(settings.CELERY_BEAT_SCHEDULE["waiting mail"]["task"])
            run_worker()

        yield wait


@pytest.fixture
def log(caplog, monkeypatch):
    """The worker sets Django up again, which takes pytest's handler off the root logger."""
    monkeypatch.setattr(mail.logger, "handlers", [caplog.handler])
    return caplog


def add(visitor, email=ANN):
    assert visitor.allauth("POST", "account/email", {"email": email}).status_code == 200


def states(visitor):
    return [address["last_mail"] for address in visitor.get("/api/v1/me/emails").json()]


def test_the_worker_sends_once_and_the_key_is_then_erased(ann, server, run_worker, later):
    add(ann)
    assert (states(ann), server.received) == (["waiting"], [])
    run_worker()
    assert states(ann) == ["sent"]
    assert "key=" not in str(Mail.objects.values().get())

    later(hours=1)
    [message] = server.received
    assert (message["To"], "/account/verify?key=" in message.get_content()) == (ANN, True)
    later(days=3)
    assert states(ann) == [None]


def test_a_site_without_mail_prints_stores_and_promises_none(
    ann, visit, verify, use_server, later, capsys
):
    add(ann)
    verify(ann)
    Mail.objects.all().delete()
    cache.clear()
    use_server("")
    assert (ann.me()["sends_mail"], ann.me()["prints_mail"]) == (False, False)
    assert visit().sign_up("Bea", email="bea@example.org").status_code == 200
    add(ann, "new@example.org")
    for reply in (
        visit().allauth("POST", "auth/password/request", {"email": ANN}),
        ann.allauth("PUT", "account/email", {"email": "new@example.org"}),
    ):
        assert (reply.status_code, reply.json()["errors"][0]["code"]) == (409, "no_mail")
    assert ann.send("PATCH", "/api/v1/reminders", {"by_mail": True}).json()["code"] == "no_mail"
    later(minutes=1)
    assert not Mail.objects.exists()
    assert "key=" not in "".join(capsys.readouterr())


def test_mail_that_waited_is_not_printed_once_the_server_is_unset(
    ann, server, use_server, later, capsys
):
    add(ann)
    use_server("")
    mail.deliver_mail()
    assert states(ann) == ["refused"]
    later(minutes=1)
    assert "key=" not in "".join(capsys.readouterr()) + Mail.objects.get().body


def test_a_host_who_asks_for_the_console_gets_the_link_there(ann, use_server, capsys):
    use_server("consolemail://")
    add(ann)
    assert "/account/verify?key=" in capsys.readouterr().out
    assert (ann.me()["sends_mail"], ann.me()["prints_mail"]) == (False, True)


@pytest.mark.parametrize(
    ("site", "name"),
    [
        ("https://cards.example.org:8443", "cards.example.org"),
        ("http://192.0.2.7:8000", "[192.0.2.7]"),
        ("http://[2001:db8::7]", "[IPv6:2001:db8::7]"),
    ],
)
def test_mail_names_the_site_and_not_the_machine(ann, server, use_server, run_worker, site, name):
    use_server(server.url, site)
    add(ann)
    run_worker()
    [envelope] = server.envelopes
    assert (server.greetings, envelope.mail_from) == ([name], f"no-reply@{name}")
    assert server.received[0]["Message-ID"].endswith(f"@{name}>")


@pytest.mark.parametrize("habit", [{"scan_seconds": 1.2}, {"says_goodbye": False}])
def test_a_slow_or_abrupt_server_gets_one_copy(ann, server, later, settings, habit):
    settings.EMAIL_TIMEOUT = 1
    vars(server).update(habit)
    add(ann)
    later(seconds=0)
    assert states(ann) == ["sent"]
    later(minutes=5)
    assert len(server.received) == 1


@pytest.mark.parametrize(("once", "copies"), [(False, 2), (True, 1)])
def test_an_unanswered_text_goes_once_more_at_most_as_the_same_message(
    ann, server, later, monkeypatch, once, copies
):
    monkeypatch.setattr(smtp, "TEXT_TIMEOUT_SECONDS", 0.3)
    server.scan_seconds = 5
    address = EmailAddress.objects.create(user=User.objects.get(), email=ANN)
    mail.send(address, "Today", "Play", topic="a", once=once)
    for _ in range(4):
        later(minutes=5)
    assert [each.content for each in server.envelopes] == [server.envelopes[0].content] * copies
    assert states(ann) == ["sent"]


@pytest.mark.parametrize("fault", ["recipient", "text", "connection"])
def test_what_may_go_only_once_is_tried_again_if_it_has_not_gone(
    ann, server, use_server, later, fault
):
    if fault == "recipient":
        server.replies[ANN] = "451 Come back later"
    elif fault == "text":
        server.text_reply = "451 Come back later"
    address = EmailAddress.objects.create(user=User.objects.get(), email=ANN)
    mail.send(address, "Today", "Play", topic="a", try_for=timedelta(minutes=30), once=True)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if fault == "connection":
            use_server(f"smtp://127.0.0.1:{deaf.getsockname()[1]}")
        later(seconds=0)
    assert states(ann) == ["waiting"]
    use_server(server.url)
    server.replies, server.text_reply = {}, "250 OK"
    later(minutes=1)
    assert states(ann) == ["sent"]
    assert len({message["Message-ID"] for message in server.received}) == 1


def test_late_mail_is_not_called_waiting_though_no_sweep_runs(ann, server):
    add(ann)
    with time_machine.travel(timezone.now() + mail.TRY_FOR):
        assert states(ann) == ["refused"]


def test_a_long_header_stays_on_one_line(ann, server, run_worker):
    link = f"<https://{'long.' * 20}example.org/unsubscribe/{'a' * 32}>"
    address = EmailAddress.objects.create(user=User.objects.get(), email=ANN)
    mail.send(address, "Пасьянс " * 40, "Play", topic="a", headers={"List-Unsubscribe": link})
    run_worker()
    assert f"List-Unsubscribe: {link}".encode() in server.envelopes[0].content.splitlines()
    assert server.received[0]["Subject"].strip() == ("Пасьянс " * 40).strip()


def test_only_its_owner_sees_an_address(ann, visit):
    add(ann)
    bea = visit()
    assert bea.get("/api/v1/me/emails").status_code == 401
    bea.sign_up("Bea")
    assert states(bea) == []


def test_the_sweep_makes_up_for_a_lost_task(ann, server, later, settings):
    add(ann)
    assert run_queued_tasks(queues=("hints",)) == []  # This commits.
    shutil.rmtree(settings.YUKON_DATA_DIR / "queue")
    assert run_queued_tasks() == []
    later(minutes=1)
    assert states(ann) == ["sent"]


def test_two_workers_that_pick_one_message_send_it_once(ann, server, monkeypatch):
    add(ann)
    send = EmailMessage.send

    def send_as_another_worker_looks(message):
        monkeypatch.setattr(EmailMessage, "send", send)
        cache.clear()
        mail.deliver_mail()
        send(message)

    monkeypatch.setattr(EmailMessage, "send", send_as_another_worker_looks)
    mail.deliver_mail()
    assert len(server.received) == 1


@pytest.mark.parametrize(
    ("reply", "first", "then"),
    [("451 Come back later", "waiting", "sent"), ("550 No such mailbox", "refused", "refused")],
)
def test_only_a_passing_refusal_is_tried_again(ann, server, later, reply, first, then):
    server.replies[ANN] = reply
    add(ann)
    later(seconds=0)
    assert states(ann) == [first]
    server.replies.clear()
    later(minutes=1)
    assert states(ann) == [then]


def test_a_hung_server_costs_the_worker_one_wait_for_all_messages(
    visit, hung_server, run_worker, later, use_server, log
):
    visitors = {name: visit() for name in ("bea", "cy", "di")}
    for name, visitor in visitors.items():
        assert visitor.sign_up(name, email=f"{name}@example.org").status_code == 200
    assert run_worker().count("accounts.mail.deliver_mail") == 1
    later(seconds=1)
    assert sorted(Mail.objects.values_list("attempts", flat=True)) == [0, 0, 1]
    assert "EMAIL_URL" in log.text

    with MailServer() as mended:
        use_server(mended.url)
        later(minutes=1)
    assert [states(visitor) for visitor in visitors.values()] == [["sent"]] * 3


def test_only_one_of_a_workers_processes_waits_for_the_server(
    ann, visit, server, run_worker, monkeypatch
):
    add(ann)
    visit().sign_up("Bea", email="bea@example.org")
    send, sent_meanwhile = EmailMessage.send, []

    def send_as_another_process_looks(message):
        monkeypatch.setattr(EmailMessage, "send", send)
        mail.deliver_mail()
        sent_meanwhile.extend(server.received)
        send(message)

    monkeypatch.setattr(EmailMessage, "send", send_as_another_process_looks)
    run_worker()
    assert (sent_meanwhile, len(server.received)) == ([], 2)


def test_a_refusal_that_quotes_a_link_is_logged_without_its_key(ann, server, run_worker, log):
    log.handler.setFormatter(TextFormatter())
    add(ann)
    link = re.search(r"\S+key=\S+", Mail.objects.get().body)[0]
    server.text_reply = f"554 Blocked: {link}"
    run_worker()
    assert "554 b'Blocked: " in log.text
    assert link[-20:] not in log.text


def test_mail_that_never_leaves_is_given_up_and_erased(ann, hung_server, later):
    add(ann)
    later(hours=5)
    assert states(ann) == ["waiting"]
    later(hours=1)
    assert (states(ann), Mail.objects.get().body) == (["refused"], "")


def test_a_replaced_address_gets_nothing_and_a_repeated_link_goes_once(ann, server, run_worker):
    add(ann, "mistyped@example.org")
    add(ann)
    cache.clear()  # One link a minute goes to an address.
    assert ann.allauth("PUT", "account/email", {"email": ANN}).status_code == 200
    run_worker()
    assert [message["To"] for message in server.received] == [ANN]


def test_a_link_that_the_limit_held_back_is_not_called_sent(ann):
    add(ann)
    assert states(ann) == ["sent"]
    ann.allauth("DELETE", "account/email", {"email": ANN})
    add(ann)
    assert states(ann) == [None]


def test_a_refused_change_leaves_the_verified_address(ann, verify, use_server, run_worker):
    add(ann)
    verify(ann)
    with MailServer() as server:
        use_server(server.url)
        server.replies["mistyped@example.org"] = "550 No such mailbox"
        add(ann, "mistyped@example.org")
        run_worker()
    assert states(ann) == ["sent", "refused"]
    assert verified_address(User.objects.get()).email == ANN


def test_headers_are_passed_on_and_cannot_be_forged(ann, server, run_worker):
    address = EmailAddress.objects.create(user=User.objects.get(), email=ANN, verified=True)
    mail.send(address, "Today", "Play ♠", topic="a", headers={"List-Unsubscribe": "<mailto:a@b>"})
    mail.send(address, "Today\nBcc: zed@example.org", "Play", topic="b")
    run_worker()
    [message] = server.received
    assert (message["List-Unsubscribe"], message.get_content().strip()) == (
        "<mailto:a@b>",
        "Play ♠",
    )
    assert states(ann) == ["refused"]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        (None, ""),
        ("authority", "CERTIFICATE_VERIFY_FAILED"),
        ("name", "mismatch"),
        ("password", "SMTPAuthenticationError"),
    ],
)
def test_tls_needs_a_good_certificate_and_login(
    ann, use_server, run_worker, monkeypatch, tmp_path, log, scheme, fault, logged
):
    authority = trustme.CA()
    (trustme.CA() if fault == "authority" else authority).cert_pem.write_to_path(tmp_path / "ca")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca"))
    certificate = authority.issue_cert("other.example.org" if fault == "name" else "127.0.0.1")
    with MailServer(scheme, certificate) as server:
        use_server(server.url.replace("p%2Fw", "wrong") if fault == "password" else server.url)
        add(ann)
        run_worker()
    assert (states(ann), len(server.received)) == ((["waiting"], 0) if fault else (["sent"], 1))
    assert logged in log.text
