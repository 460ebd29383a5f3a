"""What the server says of each of the app's pages, to readers that run no JavaScript."""
