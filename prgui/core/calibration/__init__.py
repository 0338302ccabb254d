"""Whether scores can be read as probabilities: bins, a fitted line, and the judgement."""
