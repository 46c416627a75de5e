-- The $pairs commonest pairs of classes, each once and from its smaller class.
select pairs.*
from class_pairs as pairs
inner join classes as one on pairs.class = one.class
inner join classes as other on pairs.other_class = other.class
where (one.docs, one.class) < (other.docs, other.class)
order by pairs.docs desc, pairs.class asc, pairs.other_class asc
limit $pairs;
