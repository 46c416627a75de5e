-- One row per feature and block that has weights. `place` is the feature's in features.sql.
with places as (
    select feature, row_number() over (order by feature) - 1 as place
    from internal.linear_features
)

select places.place, weights.* exclude (feature)
from internal.linear_weights as weights
inner join places on weights.feature = places.feature
order by places.place;
