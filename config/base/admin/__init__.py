"""What every app's admin is made of: quick lists, read-only pages and logged acts."""
