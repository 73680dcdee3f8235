//! What can be wrong with the command line, its files and its settings.
