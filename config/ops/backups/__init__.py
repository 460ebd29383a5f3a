"""One-file copies of a site, which restore on either database and in any later release."""
