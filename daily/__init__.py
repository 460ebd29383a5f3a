"""The daily boards and the competition around them."""
