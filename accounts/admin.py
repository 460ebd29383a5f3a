"""The admin's pages for accounts."""

from typing import Any

from allauth.account.signals import password_reset
from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from accounts import names
from accounts.login.methods import login_methods
from accounts.models import User
from accounts.players import delete_user, lock_player
from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs, one_of, page_url
from config.base.errors import ApiError

NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"})

KINDS = {"staff": ("Staff", Q(is_staff=True)), "players": ("Players", Q(is_staff=False))}


def roles_in_words(user: User) -> str:
    groups = sorted(group.name for group in user.groups.all())
    return ", ".join(["Administrator"] * user.is_superuser + groups)


class AccountAct(Act[User]):
    permission = "accounts.change_user"

    def state_of(self, subject: User) -> object:
        return subject.password, subject.is_active, roles_in_words(subject)


class SetRoles(AccountAct):
    slug = "roles"
    label = "Save the roles"
    explanation = "Anyone with a role can log in to the admin."

    groups = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"),
        label="Roles",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    is_superuser = forms.BooleanField(
        label="Administrator", required=False, help_text="Can do everything, and give roles."
    )

    def prepare(self) -> None:
        user = self.subject
        self.initial = {"groups": list(user.groups.all()), "is_superuser": user.is_superuser}

    def perform(self) -> str:
        user = self.subject
        lock_player(user.player.pk)
        groups, is_superuser = self.cleaned_data["groups"], self.cleaned_data["is_superuser"]
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
        if user.is_superuser and not is_superuser and not others.exists():
            raise ApiError("last_administrator", "Make someone else an administrator first.")
        user.is_superuser, user.is_staff = is_superuser, is_superuser or bool(groups)
        user.save(update_fields=["is_superuser", "is_staff"])
        user.groups.set(groups)
        done = f"Roles: {roles_in_words(user) or 'none'}."
        self.log([user], done)
        return done


class PasswordAct(AccountAct):
    # Hashing is slow, and on SQLite a transaction locks the whole file.
    is_slow = True

    password1 = forms.CharField(
        label="Password",
        strip=False,
        widget=NEW_PASSWORD,
        help_text="At least 8 characters. Not a common one, and not all digits.",
    )
    password2 = forms.CharField(label="The password again", strip=False, widget=NEW_PASSWORD)

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password)
        return password

    def clean_password2(self) -> None:
        if self.cleaned_data["password2"] != self.data.get("password1"):
            raise ValidationError("The two passwords differ.")


class SetPassword(PasswordAct):
    slug = "password"
    label = "Set a password"
    explanation = (
        "For a player who has forgotten theirs. It logs them out on every device, and removes "
        "their passkeys and login provider, which an intruder may have added. "
        "The site does not send it to them, so tell them yourself."
    )

    def perform(self) -> str:
        user = self.subject
        user.set_password(self.cleaned_data["password1"])
        with transaction.atomic():
            lock_player(user.player.pk)
            user.save(update_fields=["password"])
            if user != self.request.user:
                password_reset.send(User, request=self.request, user=user)
            self.log([user], "Set a password.")
        if user == self.request.user:
            update_session_auth_hash(self.request, user)
        return f"{user} has a new password."


class AddAccount(PasswordAct):
    slug = "add"
    label = "Add an account"
    permission = "accounts.add_user"
    explanation = "Tell the player the name and password yourself. You can give roles next."

    username = forms.CharField(max_length=names.MAX_LENGTH)
    field_order = ("username",)

    def clean_username(self) -> str:
        name: str = User.normalize_username(self.cleaned_data["username"])
        names.validate_name(name)
        if User.objects.is_taken(name):
            raise ValidationError(names.TAKEN)
        return name

    def perform(self) -> str:
        user = User(username=self.cleaned_data["username"])
        user.set_password(self.cleaned_data["password1"])
        try:
            with transaction.atomic():
                user.save()
                self.log([user], "Added.")
        except IntegrityError:
            raise ApiError("username_taken", names.TAKEN) from None
        self.next_url = page_url(user)
        return f"Added the account {user}."


class DeleteAccount(AccountAct):
    slug = "delete"
    label = "Delete"
    permission = "accounts.delete_user"
    explanation = (
        "The account goes for good, with all its games, results and league places. "
        "Its leagues get new links, and its invitations are revoked. "
        "The Log keeps whatever it did as staff, under its name."
    )
    is_dangerous = True

    def perform(self) -> str:
        user = self.subject
        if user == self.request.user:
            raise ApiError("own_account", "Another administrator must delete your account.")
        done = f"Deleted the account {user}."
        self.log([user], "Deleted.", is_deletion=True)
        delete_user(user, by_staff=True)
        self.next_url = reverse("admin:accounts_user_changelist")
        return done


def matching(term: str, path: str = "") -> Q:
    """Users with this email address, or with this in their name, however it is spelt."""
    if not term:
        return Q()
    if "@" in term:
        return Q(**{f"{path}email__iexact": term})
    return Q(**{f"{path}spelling_key__contains": names.spelling_key(term)})


@admin.register(User)
class AccountAdmin(AdminWithActs[User]):
    list_display = ("username", "roles", "email", "last_login")
    list_filter = (one_of("kind", KINDS),)
    ordering = ("-pk",)
    search_fields = ("username",)
    search_help_text = "Find an account by part of a name, or by email address"
    noun = "account"
    page_template = "admin/accounts/account.html"
    list_acts = (AddAccount,)
    page_acts = (SetRoles, SetPassword, DeleteAccount)
    page_form = SetRoles

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return queryset.filter(matching(search_term)), False

    def page_context(self, request: HttpRequest, subject: User) -> dict[str, Any]:
        return {"roles": self.roles(subject), "login_methods": login_methods(request, subject)}

    def roles(self, user: User) -> str:
        return roles_in_words(user)
