"""From the picture of a page to the page record. Needs the `ocr` extra."""
