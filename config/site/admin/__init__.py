"""The admin site: its name, menu, first page, log and ready-made roles."""
