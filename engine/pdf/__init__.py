"""From a PDF to the tables of its pages."""
