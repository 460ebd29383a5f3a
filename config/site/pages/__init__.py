"""Serves the single-page app, with each page's title and meta tags for crawlers."""
