-- From scores to the classes that a document gets, where that is exactly one.

-- A margin of the linear method as a score.
create or replace macro internal.calibrated(margin, its_temperature, its_shift, its_steepening) as
margin / its_temperature;

-- A (doc, class, score) relation as (doc, class, probability).
create or replace macro internal.link(scores_name) as table
    select * from internal.softmax(scores_name);

-- One row per neighbour and class that it has, from (trial, doc, neighbor, class, similarity, vote,
-- weight), with its `share` of the vote.
create or replace macro internal.shares(votes_name) as table
    with balanced_votes as (
        select
            votes.*,
            votes.weight
            / case when votes.vote in ('cubed', 'balanced') then sqrt(classes.docs) else 1e0 end
                as balanced
        from query_table(votes_name) as votes
        inner join classes on votes.class = classes.class
    )

    select
        trial,
        doc,
        neighbor,
        class,
        similarity,
        balanced / sum(balanced) over (partition by trial, doc) as share
    from balanced_votes;

-- Whether a document gets the class in a given place.
create or replace macro internal.is_chosen(confidence, place, threshold, keeps_best, least_asked) as
place = 1;

-- The rows of internal.placed, with that.
create or replace macro internal.decided(placed_name, rules_name) as table
    select *, internal.is_chosen(confidence, place, null, null, null) as is_chosen
    from query_table(placed_name);

-- What the public macros show of such rows: one for each (doc, given_doc) that was asked about.
create or replace macro internal.shown(questions_name, answers_name) as table
    select questions.given_doc as doc, answers.class, answers.confidence, answers.similarity
    from query_table(questions_name) as questions
    left join query_table(answers_name) as answers
        on questions.doc = answers.doc and answers.place = 1
    order by questions.doc;
