"""A real SMTP server on a free loopback port."""

import asyncio
import ssl
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.servers import free_port


class MailServer:
    """With TLS it needs a `certificate`, from trustme, and takes only the login in its `url`."""

    def __init__(self, scheme="smtp", certificate=None):
        self.port = free_port()
        self.received = []
        self.replies = {}
        self.envelopes = []
        self.greetings = []
        self.scan_seconds = 0
        self.text_reply = "250 OK"
        self.says_goodbye = True
        options, login = {}, ""
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(context)
            login = "me%40example.org:p%2Fw@"
            options = {"authenticator": _check_login}
            if scheme == "smtp+tls":
                options |= {"tls_context": context, "require_starttls": True}
            else:
                options |= {"ssl_context": context, "auth_require_tls": False}
        self.needs_login = bool(login)
        self.url = f"{scheme}://{login}127.0.0.1:{self.port}"
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30, **options)

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.needs_login and not session.authenticated:
            return "530 Log in first"
        envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        self.envelopes.append(envelope)
        self.greetings.append(session.host_name)
        await asyncio.sleep(self.scan_seconds)
        return self.text_reply

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        if not self.says_goodbye:
            server.transport.abort()
        return "221 Bye"


def _check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (b"me@example.org", b"p/w"), handled=False)
