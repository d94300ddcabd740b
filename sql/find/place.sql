-- What a term is worth at the best place in which a row of `table_texts` has it, or null.
case
    -- A short caption says more about its table than a long one with the same words.
    when contains(caption, {term}) then 6 + strlen({term}) / strlen(caption)
    when contains(sections, {term}) then 5
    when contains(headings, {term}) then 4
    when contains(labels, {term}) then 3
    when contains(others, {term}) then 1
    when regexp_matches({term}, '\d') and contains(figures, {term}) then 1
end
