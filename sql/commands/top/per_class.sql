-- The scores of a per-class metric. A command knows its metric's scope, and runs this file or one
-- of its two siblings: that plans several times faster than internal.scored.
select * from internal.class_scored($counts, $sizes, $metric, $direction)
where docs >= $min_docs and class = coalesce($class, class);
