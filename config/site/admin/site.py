from typing import Any, NamedTuple

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from config.base.release import RELEASE
from config.base.site_name import site_name


class MenuItem(NamedTuple):
    label: str
    page: str
    permission: str
    query: str = ""
    # The label of the item whose place in the menu it shares, as a tab.
    under: str = ""

    @property
    def path(self) -> str:
        return reverse(f"admin:{self.page}")

    @property
    def url(self) -> str:
        return self.path + self.query


MENU = (
    MenuItem("Calendar", "daily_board_calendar", "daily.view_board"),
    MenuItem("Grades", "daily_board_grades", "daily.view_board"),
    MenuItem("Boards", "daily_board_changelist", "daily.view_board"),
    MenuItem("Deals", "games_deal_changelist", "games.view_deal"),
    MenuItem("Puzzles", "puzzles_puzzle_changelist", "puzzles.view_puzzle", under="Deals"),
    MenuItem("Work", "games_batch_changelist", "games.view_batch"),
    MenuItem("Review", "daily_entry_changelist", "daily.view_entry", "?state__exact=held"),
    MenuItem(
        "Reports", "reports_report_changelist", "reports.view_report", "?state=open", "Review"
    ),
    MenuItem("Results", "daily_entry_changelist", "daily.view_entry"),
    MenuItem("Players", "accounts_player_changelist", "accounts.view_player", "?kind=member"),
    MenuItem("Leagues", "daily_league_changelist", "daily.view_league", under="Players"),
    MenuItem("Words", "words_word_changelist", "words.view_word", under="Players"),
    MenuItem("Games", "games_game_changelist", "games.view_game"),
    MenuItem("Races", "races_lobby_changelist", "races.view_lobby"),
    MenuItem("Accounts", "accounts_user_changelist", "accounts.view_user"),
    MenuItem("Invitations", "accounts_invitation_changelist", "accounts.view_invitation"),
    MenuItem("Site", "identity_identity_changelist", "identity.view_identity"),
    MenuItem("Log", "staff_logrow_changelist", "admin.view_logentry"),
)


class YukonAdminSite(admin.AdminSite):
    index_title = "Today"
    index_template = "admin/dashboard.html"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        menu = [item for item in MENU if request.user.has_perm(item.permission)]
        address = request.get_full_path()
        matches = [item for item in menu if address.startswith(item.url)]
        matches += [item for item in menu if address.startswith(item.path)]
        current = matches[0] if matches else None
        title = f"{site_name()} admin"
        labels = [item.label for item in menu]
        section = current and (current.under if current.under in labels else current.label)
        return super().each_context(request) | {
            "site_header": title,
            "site_title": title,
            "release": RELEASE,
            "menu": [item for item in menu if item.under not in labels],
            "section": section,
            "tabs": [item for item in menu if section in (item.label, item.under)],
            "current_item": current,
        }

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        # The site is made while the apps' admin pages, which this reads, are still loading.
        from config.site.admin.dashboard import dashboard_context

        return super().index(request, dashboard_context(request))
