"""The warehouse as a database: running SQL on it, opening it, and what it holds."""
