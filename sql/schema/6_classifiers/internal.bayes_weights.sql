-- What a unit of a feature adds to a class's score under complement naive Bayes (Rennie et al.
-- 2003): -ln of the feature's smoothed share of all vector mass outside the class, less a part that
-- all classes have alike. Feature 0 stands for every feature: its weight is added to each one's
-- own, so only pairs seen together need a row.
create or replace table internal.bayes_weights as
with inside as (
    select postings.feature, corpus.class, sum(postings.unit) as mass
    from internal.postings as postings
    inner join internal.corpus as corpus on postings.doc = corpus.doc
    group by postings.feature, corpus.class
),

smoothed as (
    select feature, sum(mass) + 3e-1 as mass
    from inside
    group by feature
),

class_masses as (
    select classes.class, coalesce(sum(inside.mass), 0e0) as mass
    from classes
    left join inside on classes.class = inside.class
    group by classes.class
)

select
    inside.feature,
    inside.class,
    ln(smoothed.mass / (smoothed.mass - inside.mass)) as weight
from inside
inner join smoothed on inside.feature = smoothed.feature
union all
select
    0 as feature,
    class_masses.class,
    ln(total.mass - class_masses.mass) as weight
from class_masses
cross join (select coalesce(sum(mass), 1e0) as mass from smoothed) as total;
