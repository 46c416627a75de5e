-- One row per saved run or trial.
create table if not exists evaluations (
    run varchar not null,
    trial integer,
    tested_on varchar not null,
    metric varchar not null,
    top integer,
    policy varchar not null,
    direction varchar not null,
    min_docs integer not null,
    fdr double,
    weighting varchar not null,
    doc_terms integer,
    exact boolean not null,
    k integer,
    vote varchar not null,
    method varchar not null,
    documents integer not null,
    unclassified integer not null,
    accuracy double,
    macro_f1 double,
    saved_at timestamp not null,
    overlap integer,
    training_documents integer,
    text_options varchar,
    model_state bigint,
    is_current boolean,
    pieces boolean,
    micro_f1 double,
    precision_at_1 double,
    exact_match double
);

comment on table evaluations is 'One row per saved run or trial.';
comment on column evaluations.run is 'The name given to --save.';
comment on column evaluations.trial is 'The trial''s number within a tune; else NULL.';
comment on column evaluations.tested_on is 'A source, a number of folds or a holdout.';
comment on column evaluations.metric is 'As in settings.';
comment on column evaluations.top is 'As in settings.';
comment on column evaluations.policy is 'As in settings.';
comment on column evaluations.direction is 'As in settings.';
comment on column evaluations.min_docs is 'As in settings.';
comment on column evaluations.fdr is 'As in settings.';
comment on column evaluations.weighting is 'As in settings.';
comment on column evaluations.doc_terms is 'As in settings.';
comment on column evaluations.exact is 'As in settings.';
comment on column evaluations.k is 'As in settings; NULL for a method with no neighbours.';
comment on column evaluations.vote is 'As in settings.';
comment on column evaluations.method is 'As in settings.';
comment on column evaluations.documents is 'How many documents were classified or tried.';
comment on column evaluations.unclassified is 'How many of them got no class.';
comment on column evaluations.accuracy is 'The share of labelled documents classified right.';
comment on column evaluations.macro_f1 is 'The mean of the classes'' F1.';
comment on column evaluations.saved_at is 'When the run was saved, in UTC.';
comment on column evaluations.overlap is 'The tested documents whose text the model had seen.';
comment on column evaluations.training_documents is 'The size of the corpus at the time.';
comment on column evaluations.text_options is 'As JSON, with the length of each word list.';
comment on column evaluations.model_state is 'The same for runs on the same corpus and model.';
comment on column evaluations.is_current is 'Whether the corpus and model are still those.';
comment on column evaluations.pieces is 'As in settings.';
comment on column evaluations.micro_f1 is 'Multi-label: F1 over all labels together.';
comment on column evaluations.precision_at_1 is 'Multi-label: how often the likeliest is a label.';
comment on column evaluations.exact_match is 'Multi-label: the share with exactly their classes.';
