-- The linear method is multinomial logistic regression on the stored vectors, with a weight for
-- each feature and class that were seen together. They start at 0.
select
    'linear' as learner,
    features.rank as feature,
    term_class.class,
    0e0 as weight,
    0e0 as settled
from term_class
inner join features on term_class.term = features.term
union all
select 'linear' as learner, 0 as feature, class, 0e0 as weight, 0e0 as settled
from classes;
