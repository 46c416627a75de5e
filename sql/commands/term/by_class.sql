-- One row per class: a term's counts and scores there, and passages that use it.
with passages as (
    select class, list({ 'name': name, 'passage': passage }) as passages
    from in_context($term, per_class := $passages, width := $width)
    group by class
)

select
    class_scores.* exclude (term),
    coalesce(passages.passages, []) as passages
from class_scores
left join passages on class_scores.class = passages.class
where class_scores.term = $term
order by class_scores.direction * class_scores.chi2 desc, class_scores.class asc;
