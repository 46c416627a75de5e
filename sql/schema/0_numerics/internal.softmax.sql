-- A (doc, class, score) relation as probabilities that sum to 1 for each document.
create or replace macro internal.softmax(scores_name) as table
    with softmax_odds as (
        select doc, class, exp(score - max(score) over (partition by doc)) as odds
        from query_table(scores_name)
    )

    select doc, class, odds / sum(odds) over (partition by doc) as probability
    from softmax_odds;
