"""Posts a league's results to its group's chat, through a Slack or Discord webhook."""
