"""Make the review page, which shows a store's least confident tables beside their pages."""
