"""How the API reads requests and describes itself."""
