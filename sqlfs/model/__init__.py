"""Building the classifier, and putting it to work."""
