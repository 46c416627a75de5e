-- One row per class and other class that share a document. A single-label corpus has none.
create or replace view class_pairs as
with together as (
    select one.class, other.class as other_class, count(*) as docs
    from doc_classes as one
    inner join doc_classes as other on one.doc = other.doc and one.class != other.class
    group by one.class, other.class
)

select
    together.*,
    together.docs / one.docs as share,
    together.docs / one.docs / other.share as lift
from together
inner join classes as one on together.class = one.class
inner join classes as other on together.other_class = other.class;

comment on view class_pairs is 'One row per class and other class that share a document.';
comment on column class_pairs.class is 'The class.';
comment on column class_pairs.other_class is 'The other one. Each pair stands both ways round.';
comment on column class_pairs.docs is 'The documents that have both.';
comment on column class_pairs.share is 'Their share of the documents of class.';
comment on column class_pairs.lift is 'How many times more they are than chance would give.';
