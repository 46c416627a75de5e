-- Fill a workspace, a database in memory, with the warehouse's documents less those held out.
-- The same files that build the warehouse's model then build one here.
create schema internal;

create table held_documents (doc integer);

create view documents as
select * from warehouse.main.documents
where doc not in (select doc from held_documents);

create view doc_classes as
select * from warehouse.main.doc_classes
where doc not in (select doc from held_documents);

create view term_doc as
select * from warehouse.main.term_doc
where doc not in (select doc from held_documents);

create view internal.tokenized as
select * from warehouse.internal.tokenized;

create table internal.term_lists as
select * from warehouse.internal.term_lists;

-- Views and the chain of answers name these, even for a model that builds none of them.
create table term_class as
select * from warehouse.main.term_class
where false;

create table terms as
select * from warehouse.main.terms
where false;

create table features as
select * from warehouse.main.features
where false;

create table internal.feature_weights as
select * from warehouse.internal.feature_weights
where false;

create table internal.postings as
select * from warehouse.internal.postings
where false;

create table internal.bayes_weights as
select * from warehouse.internal.bayes_weights
where false;
