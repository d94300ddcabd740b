"""Show the tables of a store beside their pages, in one file or served, and mend them."""
