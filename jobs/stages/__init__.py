"""Hold the stages: discover, extract, derive (score, link, assemble, interpret), write, publish."""
