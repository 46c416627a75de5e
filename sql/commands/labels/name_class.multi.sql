-- No one class stands for a document.
update documents set class = null;
