"""The review page: a store's least confident tables, beside their pages."""
