"""What every app needs. Nothing here imports an app."""
