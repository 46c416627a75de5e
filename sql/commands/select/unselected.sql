-- One row per term that the analyst asked for and did not get.
select term from internal.term_lists
except
select term from internal.term_lists
where excluded
except
select term from features
order by term;
