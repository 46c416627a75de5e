-- One row: what a fold's memory grows with. That is a cell for each term of a document, some more
-- for its pieces, and something for each class that it is weighed against.
select
    (select count(*) from term_doc)
    + (select count(*) from documents) * (80 + (select count(*) // 2 from classes)) as cells;
