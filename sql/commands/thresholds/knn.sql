-- One row: the neighbours' threshold. Up to 500 documents are each classified by the others.
with left_out as (
    select doc, fingerprint from internal.corpus
    order by tiebreak, doc
    limit 500
),

left_counts as (
    select * from internal.term_counts
    where doc in (select left_out.doc from left_out)
),

left_vectors as materialized (
    select doc, feature, unit from internal.weigh('left_counts', $weighting, $doc_terms, false)
),

others as (
    select
        found.query,
        found.doc,
        found.class,
        found.similarity,
        row_number() over (partition by found.query order by found.place) as place
    from
        internal.nearest(
            'left_vectors', $k + 1, false, internal.posting_budget($k + 1, $corpus_size)
        ) as found
    inner join left_out on found.query = left_out.doc
    inner join internal.corpus as corpus on found.doc = corpus.doc
    where corpus.fingerprint != left_out.fingerprint
),

one_rule as (
    select 1 as trial, $k as k, $vote as vote
),

left_labels as (
    select * from doc_classes
    where doc in (select left_out.doc from left_out)
),

tried as (
    select votes.probability as confidence, left_labels.doc is not null as is_label
    from internal.knn_probabilities('others', 'one_rule') as votes
    left join left_labels on votes.doc = left_labels.doc and votes.class = left_labels.class
)

select * from internal.best_threshold('tried', (select count(*) from left_labels));
