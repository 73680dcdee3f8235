//! Codes about the data that a spec loads.

codes! {
    BAD_DATA = "bad-data",
        "A data file is not valid in the format that its extension names, or could be read in two ways. The message points at the place in the data file, and for a table names the options of `load` that choose a reading.",
        "";
    DATA_NUMBER = "data-number",
        "A data file holds a fraction, or an integer beyond 64 bits. Specs have only integers; put the value in quotes to read it as a string.",
        "";
    DATA_KEY_TWICE = "data-key-twice",
        "A map in a data file gives a key twice, or a table has two columns of one name. Rename or remove one.",
        "";
}
