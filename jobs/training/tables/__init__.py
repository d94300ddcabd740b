"""Train the two networks that find tables on a page."""
