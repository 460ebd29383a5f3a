"""Middleware, static files, HTTP security and the REST API."""

from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from config.settings import environment
from config.settings.site import DEBUG

YUKON_URL = environment.site_url("YUKON_URL")
YUKON_PROXY_COUNT = environment.whole_number("YUKON_PROXY_COUNT", 0)
YUKON_WEB_PROCESSES = environment.whole_number("YUKON_WEB_PROCESSES", 2, minimum=1)
YUKON_WEB_THREADS = environment.whole_number("YUKON_WEB_THREADS", 4, minimum=1)
YUKON_APP_DIR = Path(
    environment.text("YUKON_APP_DIR") or environment.PROJECT_DIR / "config" / "assets" / "app"
)

_address = urlsplit(YUKON_URL)
_host, _ = split_domain_port(_address.netloc)

# With no public address, the site answers to whatever name a home network gives it.
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if _host else ["*"]
CSRF_TRUSTED_ORIGINS = [YUKON_URL] if YUKON_URL else []
CSRF_FAILURE_VIEW = "config.site.error_pages.csrf_failure"

# Browsers keep cookies by host and not by port, so two sites on one host need different names.
SESSION_COOKIE_NAME = environment.cookie_name("YUKON_COOKIE_NAME", "sessionid")
if SESSION_COOKIE_NAME != "sessionid":
    CSRF_COOKIE_NAME = f"{SESSION_COOKIE_NAME}-csrftoken"

if _address.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^(healthz|livez|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for includeSubDomains and preload, which would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Room for 5 MB of deals pasted into the admin. The API has its own, far smaller, limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024

ROOT_URLCONF = "config.urls"
MIDDLEWARE = [
    "config.base.middleware.client_address",
    "config.base.middleware.observe",
    "config.base.languages.follow_browser",
    "config.site.public_address.check_address",
    "django.middleware.security.SecurityMiddleware",
    "config.base.middleware.PolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.base.middleware.screen_body",
    "config.base.middleware.check_connection",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.known_browsers.set_cookie",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.login.middleware.AllauthInputMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [("app", YUKON_APP_DIR)] if YUKON_APP_DIR.exists() else []
# Files are served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/app/assets/"
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}


REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["config.base.parser.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.base.parser.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "config.base.api.SchemaWithErrors",
    "EXCEPTION_HANDLER": "config.base.errors.reply_to_exception",
    "UNAUTHENTICATED_USER": None,
    # Times stay in UTC. DRF's own format would move them to the site's zone.
    "DATETIME_FORMAT": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Yukon",
    "DESCRIPTION": "Yukon and Yukon Kings solitaire. Every write needs the X-CSRFToken header.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Choices stay where they are used, so that two fields of one name cannot collide.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SERVE_INCLUDE_SCHEMA": False,
}
