-- A text that names a period, or a part of one.
from read_periods('fact_texts')
