-- The tables that a snapshot has of its own, from the working tables `ranks` and `heat_cells`.
-- Reads ranks (ranks.sql); heat_cells (heat_map.sql).
create table snapshot.top_terms as
select
    ranks.metric,
    ranks.class,
    ranks.rank,
    ranks.term,
    ranks.score,
    cells.n11,
    cells.n10,
    cells.n01,
    cells.n00
from ranks
left join internal.seen_cells('internal.whole_counts', 'internal.whole_sizes') as cells
    on ranks.term = cells.term and ranks.class = cells.class
where list_contains($metrics, ranks.metric)
order by ranks.metric, ranks.class, ranks.rank;

comment on table snapshot.top_terms is 'One row per metric, class and term, down to a fixed rank.';
comment on column snapshot.top_terms.metric is 'The score that ranks, as in metrics.';
comment on column snapshot.top_terms.class is 'The class marked; NULL for whole-term metrics.';
comment on column snapshot.top_terms.rank is 'The term''s place, from 1. Equal scores go by term.';
comment on column snapshot.top_terms.term is 'The term.';
comment on column snapshot.top_terms.score is 'Its score.';
comment on column snapshot.top_terms.n11 is 'Documents in the class with the term.';
comment on column snapshot.top_terms.n10 is 'Documents outside the class with the term.';
comment on column snapshot.top_terms.n01 is 'Documents in the class without the term.';
comment on column snapshot.top_terms.n00 is 'Documents outside the class without the term.';

create table snapshot.heat_map as
select * from heat_cells;

comment on table snapshot.heat_map is 'One row per leading term and class, of the largest classes.';
comment on column snapshot.heat_map.place is 'The term''s row on the map, from 1.';
comment on column snapshot.heat_map.term is 'One of a class''s best terms by chi2.';
comment on column snapshot.heat_map.marks is 'That class.';
comment on column snapshot.heat_map.class is 'The class that is counted.';
comment on column snapshot.heat_map.docs is 'Its documents that hold the term.';
comment on column snapshot.heat_map.rate is 'Their share of its documents.';
comment on column snapshot.heat_map.relative_rate is 'rate over the term''s highest on the map.';

create table snapshot.snapshot_info as
select
    make_timestamp(epoch_us(now())) as exported_at,
    (select count(*) from documents) as documents,
    $top as top,
    $min_docs as min_docs,
    $with_text as with_text;

comment on table snapshot.snapshot_info is 'One row: when and how the snapshot was made.';
comment on column snapshot.snapshot_info.exported_at is 'When, in UTC.';
comment on column snapshot.snapshot_info.documents is 'The training documents at that time.';
comment on column snapshot.snapshot_info.top is 'The rank at which top_terms is cut.';
comment on column snapshot.snapshot_info.min_docs is 'The fewest documents of a ranked term.';
comment on column snapshot.snapshot_info.with_text is 'Whether text and meta are included.';
