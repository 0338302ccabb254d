"""The whole analysis at once: as a document for people, and as a record for programs."""
