"""Writing results: for people, for programs and for spreadsheets."""
