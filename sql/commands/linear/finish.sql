-- The trained weights, as rows of internal.class_weights.
select learner, feature, class, settled as weight
from query_table($weights)
where settled != 0 or feature = 0;
