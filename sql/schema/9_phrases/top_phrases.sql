-- The counts (see internal.whole.sql) of the phrases, within a subset (see internal.subset.sql).
create or replace macro internal.phrase_counts(by_column, only_classes) as table
    with phrase_uses as (
        select * from internal.phrase_doc('internal.phrases', 'internal.tokenized')
    ),

    phrase_members as (
        select * from internal.subset_members(by_column, only_classes)
    )

    select * from internal.counts_of('phrase_uses', 'phrase_members')
    where only_classes is null or list_contains(only_classes, class)
    union all by name
    select error('Phrases need words in order, which --tokenizer chars does not give.') as term
    from internal.text_rules
    where tokenizer = 'chars';

-- How far down a ranking to look for the k phrases that no better one covers.
create or replace macro internal.phrase_depth(k) as
cast(least(20 * cast(k as bigint) + 200, 2147483647) as integer);

-- The first k of some ranked phrases, less each that lies within a better one or holds one.
create or replace macro internal.uncovered(ranked_name, k) as table
    with cover_losers as materialized (
        select
            longer.part,
            longer.metric,
            longer.class,
            case when longer.rank < shorter.rank then shorter.term else longer.term end as term
        from internal.phrase_parts(ranked_name) as longer
        inner join query_table(ranked_name) as shorter
            on
                longer.inside = replace(shorter.term, ' ', '')
                and longer.part = shorter.part
                and longer.metric = shorter.metric
                and longer.class is not distinct from shorter.class
    )

    select own.* replace (row_number() over in_list as rank)
    from query_table(ranked_name) as own
    anti join cover_losers as losers
        on
            own.term = losers.term
            and own.part = losers.part
            and own.metric = losers.metric
            and own.class is not distinct from losers.class
    window in_list as (partition by own.part, own.metric, own.class order by own.rank)
    qualify row_number() over in_list <= k;

-- The k best of some phrases' counts that no better one covers.
create or replace macro internal.best_phrases(
    counts_name, sizes_name, by_metric, k, direction, min_docs
) as table
    with phrases_ranked as materialized (
        select * from internal.top_of(
            counts_name, sizes_name, by_metric, internal.phrase_depth(k), direction, min_docs, false
        )
    )

    select * from internal.uncovered('phrases_ranked', k);

-- top_k for phrases: within each value of a `meta` column, or among some classes, if named.
create or replace macro top_phrases(
    by_metric, k, direction := 'for', min_docs := 1, by_column := null, only_classes := null
) as table
    with phrases_counts as materialized (
        select *
        from internal.phrase_counts(cast(by_column as varchar), cast(only_classes as varchar[]))
    ),

    phrases_sizes as (
        select *
        from internal.subset_sizes(cast(by_column as varchar), cast(only_classes as varchar[]))
    )

    select nullif(part, '') as value, metric, class, rank, term, score
    from internal.best_phrases('phrases_counts', 'phrases_sizes', by_metric, k, direction, min_docs)
    order by part, metric, class, rank;

comment on macro table top_phrases is -- noqa: PRS
'The k best phrases by a metric, for each class or overall.';
