"""Feature selection and text classification in SQL, on DuckDB."""
