-- One row per document of a saved run.
create table if not exists predictions (
    run varchar not null,
    position integer not null,
    name varchar not null,
    class varchar,
    true_class varchar,
    confidence double,
    similarity double,
    excerpt varchar,
    class_2 varchar,
    confidence_2 double,
    class_3 varchar,
    confidence_3 double,
    classes varchar[],
    true_classes varchar[],
    passage varchar,
    reasons varchar[],
    reasons_2 varchar[]
);

comment on table predictions is 'One row per document of a saved run.';
comment on column predictions.run is 'The name given to --save.';
comment on column predictions.position is 'The document''s place in its source.';
comment on column predictions.name is 'The document''s name.';
comment on column predictions.class is 'The predicted class; NULL if unclassified.';
comment on column predictions.true_class is 'The document''s own label, if it had one.';
comment on column predictions.confidence is 'The predicted class''s probability.';
comment on column predictions.similarity is 'The cosine of the nearest training document.';
comment on column predictions.excerpt is 'Its start; NULL once it has left the corpus.';
comment on column predictions.class_2 is 'The runner-up.';
comment on column predictions.confidence_2 is 'Its probability.';
comment on column predictions.class_3 is 'The class in third place.';
comment on column predictions.confidence_3 is 'Its probability.';
comment on column predictions.classes is 'Multi-label: all predicted classes, the likeliest first.';
comment on column predictions.true_classes is 'Multi-label: its labels, in place of true_class.';
comment on column predictions.passage is 'For an error of evaluate: its first 500 characters.';
comment on column predictions.reasons is 'For such an error: the terms that did most for class.';
comment on column predictions.reasons_2 is 'Those that did most for class_2.';
