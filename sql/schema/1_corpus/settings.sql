-- One row: how the model is built and how it classifies.
create table if not exists settings (
    metric varchar not null,
    top integer,
    policy varchar not null,
    direction varchar not null,
    min_docs integer not null,
    fdr double,
    weighting varchar not null,
    doc_terms integer,
    exact boolean not null,
    k integer not null,
    vote varchar not null,
    method varchar not null,
    pieces boolean
);

comment on table settings is 'One row: how the model is built and how it classifies.';
comment on column settings.metric is 'The score that selects the features.';
comment on column settings.top is 'How many features are kept; NULL for every candidate.';
comment on column settings.policy is 'global, equal, proportional or round-robin.';
comment on column settings.direction is 'for, against or both.';
comment on column settings.min_docs is 'The fewest documents that a feature may occur in.';
comment on column settings.fdr is 'The highest q-value that a feature may have; NULL for any.';
comment on column settings.weighting is 'concentration, supervised, tfidf or tfidf-term.';
comment on column settings.doc_terms is 'How many terms a vector keeps; NULL for all.';
comment on column settings.exact is 'Whether neighbours are searched with no shortcut.';
comment on column settings.k is 'How many neighbours vote.';
comment on column settings.vote is 'cubed, balanced, similarity or majority.';
comment on column settings.method is 'knn, bayes, blend or linear.';
comment on column settings.pieces is 'Whether linear sees all terms and pieces, not just features.';
