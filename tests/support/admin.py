"""Uses the admin as an operator does: by the links, buttons and forms on its pages."""

import re
from html import unescape
from urllib.parse import urljoin

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpResponse

from config.base.admin.acts import history_of
from config.base.admin.pages import page_url
from tests.support.api import ApiClient


class Staff(ApiClient):
    @classmethod
    def with_role(cls, username, role):
        client = cls.logged_in(username, is_staff=True)
        client.user.groups.add(Group.objects.get(name=role))
        return client

    def open(self, place, **query):
        """A page, given its address or the row that it shows."""
        response = self.get(_address(place), query)
        assert response.status_code == 200, response.status_code
        return response

    def submit(self, place, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/api/v1/me")
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        return self.post(_address(place), fields, follow=True)

    def link(self, place, label):
        """Where the page's link with this label leads, or None if it has no such link."""
        html = self.open(place).content.decode()
        found = re.search(rf'href="([^"]*)"[^>]*>{re.escape(label)}</a>', html)
        return found and urljoin(_address(place), unescape(found[1]))

    def press(self, place, label, **fields):
        """Follow a button to its form, fill that in and send it. Returns the next page's words."""
        address = self.link(place, label)
        assert address, f"There is no {label} button."
        return words(self.submit(address, **hidden_fields(self.open(address)), **fields))

    def choose(self, address, action, rows, **fields):
        """Tick rows of a list and run an action, filling in its form if `fields` are given."""
        ticked = {"action": action, "_selected_action": [row.pk for row in rows]}
        response = self.submit(address, index=0, **ticked)
        if fields:
            response = self.submit(address, **hidden_fields(response), **fields)
        return response

    def listed(self, address, **query):
        return list(self.open(address, **query).context["cl"].result_list)


def words(response: HttpResponse):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def logged(row):
    """Who did what to a row, oldest first."""
    return [(entry.author_name, entry.text) for entry in history_of(row).order_by("pk")]


def hidden_fields(response):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text):
        fields.setdefault(name, []).append(value)
    return fields


def _address(place):
    return place if isinstance(place, str) else page_url(place)


def every_page(staff):
    """Follow every link from the first page, but for those that only narrow a list or a form."""
    pages, waiting = {}, ["/admin/"]
    while waiting:
        address = waiting.pop()
        if address not in pages:
            page = pages[address] = staff.open(address)
            links = re.findall(r'<a [^>]*?href="([^"?#]+)', page.text)
            addresses = (urljoin(address, link) for link in links)
            waiting += [each for each in addresses if re.fullmatch("/admin/.*/", each)]
    return pages


def model_admins():
    registered = filter(admin.site.is_registered, apps.get_models())
    return [admin.site.get_model_admin(model) for model in registered]
