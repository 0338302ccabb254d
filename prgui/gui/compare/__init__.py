"""The Compare tab: the models against each other."""
