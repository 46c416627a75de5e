"""Results as files, for tools that do not speak to the warehouse."""
