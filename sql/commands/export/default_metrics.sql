-- One row per metric that is ranked by default. p_value ranks as chi2 does, and docs ignores the
-- class.
select metric, scope, description
from metrics
where scope in ('class', 'term') and metric not in ('p_value', 'docs')
order by metric != 'chi2', scope = 'class', metric;
