"""The stages of the job, each written once."""
