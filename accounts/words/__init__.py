"""The words that staff have reserved or forbidden in names."""
