-- The neighbours of a batch.
select * from internal.nearest('batch_vectors', $k, $exact);
