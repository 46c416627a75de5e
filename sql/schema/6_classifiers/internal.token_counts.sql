-- A list of tokens as a (doc, term, count) relation of one document.
create or replace macro internal.token_counts(tokens) as table
    select 1 as doc, listed.term, count(*) as count
    from unnest(cast(tokens as varchar[])) as listed (term)
    group by listed.term;

-- Such a relation as vectors, under the stored settings.
create or replace macro internal.new_vectors(counts_name) as table
    select * from internal.weigh(
        counts_name, (select weighting from settings), (select doc_terms from settings), false
    );

-- The stored rule (see internal.answers.sql), with any of its parts overridden.
create or replace macro internal.rule(with_k, with_vote, with_method) as table
    select
        1 as trial,
        case when with_k < 1 then error('k is 1 or more') else coalesce(with_k, settings.k) end
            as k,
        case
            when with_vote not in ('balanced', 'similarity', 'majority')
                then error('vote is one of balanced, similarity and majority')
            else coalesce(with_vote, settings.vote)
        end as vote,
        case
            when with_method not in ('knn', 'bayes', 'blend', settings.method)
                then error('method is knn, bayes, blend or, after select --method linear, linear')
            else coalesce(with_method, settings.method)
        end as method
    from settings;

-- The chain of internal.answers.sql under those settings.
create or replace macro internal.stored_answers(counts_name, rule_name) as table
    select * from internal.answers(
        counts_name,
        rule_name,
        (select weighting from settings),
        (select doc_terms from settings),
        (select exact from settings),
        (
            select case when internal.neighbors_part(stored.method) > 0 then stored.k else 1 end
            from query_table(rule_name) as stored
        )
    );
