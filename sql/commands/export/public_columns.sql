-- One row per relation that is exported by default. Where a relation holds document text, the
-- columns that are free of it are listed, and the rest go out only with --with-text.
with exported (relation, public_columns) as (
    values
        ('classes', null),
        ('doc_classes', null),
        ('class_pairs', null),
        ('terms', null),
        ('term_class', null),
        ('term_scores', null),
        ('metrics', null),
        ('features', null),
        ('settings', null),
        ('documents', ['doc', 'name', 'class']),
        ('relabels', null),
        ('skipped', ['name', 'class', 'reason']),
        ('evaluations', null),
        (
            'predictions',
            [
                'run', 'position', 'name', 'class', 'true_class', 'confidence', 'similarity',
                'class_2', 'confidence_2', 'class_3', 'confidence_3', 'classes', 'true_classes'
            ]
        ),
        ('confusion', null),
        ('class_results', null),
        ('confidence_bands', null),
        ('accuracy_by_coverage', null),
        ('findings', ['run', 'kind', 'rank', 'name', 'class', 'other_name', 'other_class', 'score'])
)

select * from exported;
