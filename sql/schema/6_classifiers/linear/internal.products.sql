-- internal.block_products for every block, which all have weights for every feature.
create or replace macro internal.products(inputs_name) as table
    select * from internal.block_products(inputs_name);
