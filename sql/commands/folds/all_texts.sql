-- One row per stored text, held out or not.
select doc, text from warehouse.main.documents
where text is not null;
