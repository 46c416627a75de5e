-- How a per-class score becomes a whole-term one, over the rows of internal.average_cells.

-- The highest score over the classes that a term marks, else 0.
create or replace macro internal.best_mark(score, leaning) as
coalesce(max(case when leaning = 1 then score end), 0e0);

create or replace macro internal.weighted_total(score, class_weight) as
coalesce(internal.stable_sum(score * class_weight), 0e0);

create or replace macro internal.weighted_docs(score, class_weight) as
sum(case when score is null then 0 else class_weight end);

-- The average by class size, from those two sums for a term and for its blank. Classes where the
-- score is undefined are left out.
create or replace macro internal.class_average(total, docs, blank_total, blank_docs) as
(total + coalesce(blank_total, 0e0)) / (docs + coalesce(blank_docs, 0));
