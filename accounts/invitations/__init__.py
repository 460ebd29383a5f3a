"""Who may sign up, and staff's invitations."""
