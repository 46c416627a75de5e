-- One step of Nesterov's accelerated descent on the log loss with an L2 penalty. `settled` is the
-- estimate, and `weight` runs ahead of it by the momentum. Each weight's step is scaled by a bound
-- on its own curvature, so there is no learning rate to choose.
with constants as (
    select 2e-1 as penalty, 8e-1 as momentum, 7e-1 as stride
),

lengths as (
    select doc, sum(unit) as length
    from internal.postings
    group by doc
),

errors as (
    select
        shares.doc,
        shares.class,
        shares.probability - cast(shares.class = corpus.class as integer) as error,
        lengths.length * greatest(shares.probability * (1 - shares.probability), abs(error) / 2)
            as curvature
    from internal.margin_probabilities('internal.postings', $weights) as shares
    inner join internal.corpus as corpus on shares.doc = corpus.doc
    inner join lengths on shares.doc = lengths.doc
),

slopes as (
    select
        postings.feature,
        errors.class,
        sum(postings.unit * errors.error) as gradient,
        sum(postings.unit * errors.curvature) as curvature
    from internal.postings as postings
    inner join errors on postings.doc = errors.doc
    -- Most classes are out of the running for most documents, and would move nothing.
    where abs(errors.error) > 3e-2
    group by postings.feature, errors.class
),

moved as (
    select
        weights.feature,
        weights.class,
        weights.settled as former,
        constants.momentum,
        weights.weight - (coalesce(slopes.gradient, 0) + constants.penalty * weights.weight)
        / (coalesce(slopes.curvature, 0) / constants.stride + constants.penalty) as settled
    from query_table($weights) as weights
    left join slopes on weights.feature = slopes.feature and weights.class = slopes.class
    cross join constants
)

select
    'linear' as learner, feature, class, settled + momentum * (settled - former) as weight, settled
from moved;
