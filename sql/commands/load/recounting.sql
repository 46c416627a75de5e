-- Where the counts of stored texts wait, when those are tokenised again.
create or replace table memory.recounted_terms (doc integer, term varchar, count integer);

create or replace table memory.recounted_tokens (doc integer, tokens varchar);
