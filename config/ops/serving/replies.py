"""Hands granian each finished reply in one piece, which it sends far more cheaply than a stream."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpResponse


def with_whole_replies(application: WSGIApplication) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reply = application(environ, start_response)
        if not isinstance(reply, HttpResponse):
            return reply
        reply.close()
        return [reply.content]

    return wrapped
