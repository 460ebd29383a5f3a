"""What staff put their name to: the site's name, logo, announcement and legal pages."""
