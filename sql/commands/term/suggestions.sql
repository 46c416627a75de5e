-- A few terms to offer in place of a word that is not one: its parts, and words that hold it.
select term
from terms
where contains($word, term) or contains(term, $word)
order by abs(length(term) - length($word)), docs desc, term asc
limit 5;
