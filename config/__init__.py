"""What Django expects here: settings, URLs and entry points. The rest is in three packages."""
