"""The site's name, logo, announcement and legal pages, which staff set in the admin."""
