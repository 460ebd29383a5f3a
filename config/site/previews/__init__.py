"""The pictures that chat apps show for a link, and that a result is shared as."""
