"""The invented sample documents, and the small typesetter that prints them."""
