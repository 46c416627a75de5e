-- One row per metric: the view that has it as a column, and that column's comment.
select
    case scope when 'class' then 'class_scores' else 'term_scores' end as view,
    metric,
    'The ' || description || case scope
        when 'max' then ' in a class that the term marks, else 0.'
        when 'avg' then ', weighted by class size.'
        else '.'
    end as comment
from metrics;
