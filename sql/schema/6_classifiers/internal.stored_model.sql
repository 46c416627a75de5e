-- What the public macros share: the stored settings, and tokens as the chain's inputs.

-- The stored rule (see internal.answers.sql), with any of its parts overridden. As on the command
-- line, a `k` or a `vote` asks for neighbours.
create or replace macro internal.rule(with_k, with_vote, with_method) as table
    select
        1 as trial,
        case when with_k < 1 then error('k is 1 or more') else coalesce(with_k, settings.k) end
            as k,
        case
            when with_vote not in ('cubed', 'balanced', 'similarity', 'majority')
                then error('vote is one of cubed, balanced, similarity and majority')
            else coalesce(with_vote, settings.vote)
        end as vote,
        case
            when
                (coalesce(with_method, 'linear') != 'linear' or with_k > 0 or with_vote != '')
                and not exists (select 1 from internal.corpus)
                then error('a model file has the linear method only')
            when with_method in ('bayes', 'blend') and internal.is_multi_label()
                then error('a multi-label corpus has the methods linear and knn')
            when with_method not in ('knn', 'bayes', 'blend', settings.method)
                then error('method is knn, bayes, blend or, after select --method linear, linear')
            when with_method is not null then with_method
            when (with_k > 0 or with_vote != '') and settings.method != 'blend' then 'knn'
            else settings.method
        end as method,
        0e0 as min_confidence,
        cast(null as double) as threshold
    from settings;

create or replace macro internal.stored_budget(wanted) as
internal.posting_budget(wanted, (select max(sizes.all_docs) from internal.whole_sizes as sizes));

-- The chain under the stored settings. `nearest` is 1 where the output shows a similarity, else 0.
create or replace macro internal.stored_answers(
    counts_name, leads_name, rule_name, nearest, places
) as table
    with stored_search as (
        select
            case when internal.neighbors_part(stored.method) > 0 then stored.k else nearest end as k
        from query_table(rule_name) as stored
    )

    select * from internal.answers(
        counts_name,
        leads_name,
        rule_name,
        (select [internal.learner_of(stored.method)] from query_table(rule_name) as stored),
        (select weighting from settings),
        (select doc_terms from settings),
        (select exact from settings),
        (select stored_search.k from stored_search),
        (select internal.stored_budget(stored_search.k) from stored_search),
        places
    );

-- A (doc, term, count) relation as the neighbours' vectors.
create or replace macro internal.new_vectors(counts_name) as table
    select * from internal.weigh(
        counts_name, (select weighting from settings), (select doc_terms from settings), false
    );

-- A (doc, words) relation as counts, and as leads.
create or replace macro internal.token_counts(tokens_name) as table
    select doc, term, count(*) as count
    from (select doc, unnest(given.words) as term from query_table(tokens_name) as given) as tokens
    group by doc, term;

create or replace macro internal.token_leads(tokens_name) as table
    select given.doc, given.words[1:internal.lead_length()] as lead
    from query_table(tokens_name) as given;

-- The chain for a (doc, words) relation.
create or replace macro internal.token_answers(tokens_name, rule_name, nearest, places) as table
    with given_counts as (
        select * from internal.token_counts(tokens_name)
    ),

    given_leads as (
        select * from internal.token_leads(tokens_name)
    )

    select *
    from internal.stored_answers('given_counts', 'given_leads', rule_name, nearest, places);
