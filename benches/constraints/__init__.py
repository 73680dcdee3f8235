"""The parts of the constraint benchmark: its rows, the peers' models and the generators."""
