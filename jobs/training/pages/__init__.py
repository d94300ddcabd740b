"""Invented pages with known answers, from which the table finder learns."""

from tablemill.jobs.training.pages.composition import generate_page
from tablemill.jobs.training.pages.labelled import LabelledPage

__all__ = ["LabelledPage", "generate_page"]
