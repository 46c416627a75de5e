-- In a multi-label warehouse `documents` names no class, and nor do a negative example's counts.
alter table documents alter column class drop not null;
alter table term_doc alter column class drop not null;
