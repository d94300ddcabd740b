"""From a page record to table fragments."""
