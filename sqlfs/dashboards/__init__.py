"""Results for people and tools that do not speak to the warehouse: the report and exports."""
