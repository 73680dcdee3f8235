//! Codes about the data that a spec loads.

codes! {
    BAD_DATA = "bad-data",
        "A data file is not valid in the format that its extension names, or could be read in two ways. The message points at the place in the data file.",
        "";
    DATA_NUMBER = "data-number",
        "A data file holds a fraction, or an integer beyond 64 bits. Specs have only integers; put the value in quotes to read it as a string.",
        "";
    DATA_KEY_TWICE = "data-key-twice",
        "A map in a data file gives a key twice, or a table has two columns of one name. Rename or remove one.",
        "";
    NUMBER_AS_TEXT: Warning = "number-as-text",
        "A table has a field such as `57.0` or `12,345`. Only plain digits are read as an integer, so this is a string, and equals no number.",
        "";
}
