-- Each class has a probability of its own, and a document gets those that pass a threshold.

-- The classes that a document has nothing to do with crowd just above a margin of -1, where the log
-- odds fall much faster than among those that it may have.
create or replace macro internal.calibrated(margin, its_temperature, its_shift, its_steepening) as
(margin + its_shift + its_steepening * least(margin + 5e-1, 0)) / its_temperature;

create or replace macro internal.link(scores_name) as table
    select doc, class, 1 / (1 + exp(-score)) as probability
    from query_table(scores_name);

-- A neighbour gives its whole share to each of its classes. Their sizes do not come into it.
create or replace macro internal.shares(votes_name) as table
    with whole_shares as (
        select *, weight / sum(weight) over (partition by trial, doc) as share
        from query_table(votes_name)
    )

    select votes.trial, votes.doc, votes.neighbor, own.class, votes.similarity, votes.share
    from whole_shares as votes
    inner join doc_classes as own on votes.neighbor = own.doc;

-- A `min_confidence` above 0 takes the place of the fitted threshold, and of keeping the best.
create or replace macro internal.is_chosen(confidence, place, threshold, keeps_best, least_asked) as
case
    when least_asked > 0 then confidence >= least_asked
    else confidence >= threshold or (keeps_best and place = 1)
end;

-- A rule whose k or vote is not the model's may bring a threshold of its own.
create or replace macro internal.decided(placed_name, rules_name) as table
    select
        placed.*,
        internal.is_chosen(
            placed.confidence,
            placed.place,
            coalesce(rules.threshold, cuts.threshold),
            cuts.keeps_best,
            rules.min_confidence
        ) as is_chosen
    from query_table(placed_name) as placed
    inner join query_table(rules_name) as rules on placed.trial = rules.trial
    inner join internal.thresholds as cuts on rules.method = cuts.method;

create or replace macro internal.shown(questions_name, answers_name) as table
    with shown_lists as (
        select
            doc,
            list(class order by place) filter (is_chosen) as classes,
            min_by(confidence, place) as confidence,
            max(similarity) as similarity
        from query_table(answers_name)
        group by doc
    )

    select
        questions.given_doc as doc,
        list_extract(lists.classes, 1) as class,
        coalesce(lists.classes, []) as classes,
        lists.confidence,
        lists.similarity
    from query_table(questions_name) as questions
    left join shown_lists as lists on questions.doc = lists.doc
    order by questions.doc;
