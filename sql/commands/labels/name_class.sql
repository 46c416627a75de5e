-- Bring documents.class in line with doc_classes.
update documents set class = doc_classes.class
from doc_classes
where documents.doc = doc_classes.doc and documents.class is distinct from doc_classes.class;
