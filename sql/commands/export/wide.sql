-- One row per feature, with the documents that hold it and its value in each.
-- Reads matrix_features (matrix_features.sql); matrix_cells (matrix_cells.sql).
select
    matrix_features.term,
    map_from_entries(
        list((matrix_cells.place, matrix_cells.value)) filter (matrix_cells.place is not null)
    ) as held
from matrix_features
left join matrix_cells on matrix_features.feature = matrix_cells.feature
group by matrix_features.feature, matrix_features.term
order by matrix_features.feature;
