"""Running the site: set-up, serving, migrating, backups and monitoring."""
