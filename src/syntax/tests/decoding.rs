use crate::syntax::{Encoding, MAX_FILE_BYTES, decode};

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let text = "ask “CAFÉ” – 1\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
    let files: [(&str, [&[u8]; 2]); 8] = [
        ("utf-8", [b"", text.as_bytes()]),
        ("utf-8", [b"\xEF\xBB\xBF", text.as_bytes()]),
        ("utf-8", [b"\xFF\xFE", &little]),
        ("latin1", [b"\xFE\xFF", &big]),
        ("latin1", [b"\xEF\xBB\xBF", text.as_bytes()]),
        ("utf-16le", [b"", &little]),
        ("utf-16be", [b"", &big]),
        ("windows-1252", [b"", b"ask \x93CAF\xC9\x94 \x96 1\r\n"]),
    ];
    for (stated, file) in files {
        let (stated, bytes) = (Encoding::named(stated).unwrap(), file.concat());
        assert_eq!(stated.decode(&bytes).unwrap(), text);
        assert_eq!(stated.or_marked(&bytes).encode(text), bytes);
    }
    assert_eq!(decode(b"").unwrap(), "");
}

#[test]
fn what_is_not_text_is_named() {
    let files: [(&[u8], &str); 7] = [
        (b"\x124ACROSS&DOWN\0\x01", "crossword"),
        (b"PK\x03\x04rest", "Excel"),
        (b"ask 1\0\x01\x02", "binary"),
        (b"\x01\x02\x03\x04\x05\xF0", "not UTF-8"),
        (b"a\0s\0k\0", "byte order mark"),
        (b"# \xC3\xA9\xC3\xA9\n# \xE9\n", "line 2"),
        (b"\xFF\xFEa\0b", "UTF-16"),
    ];
    for (bytes, named) in files {
        let error = decode(bytes).unwrap_err();
        assert!(error.message.contains(named) && error.labels.is_empty(), "{error:?}");
    }
    assert!(decode(b"# not an ACROSS&DOWN file").is_ok());
}

#[test]
fn a_file_may_reach_the_size_limit() {
    let bytes = vec![b' '; MAX_FILE_BYTES + 1];
    assert_eq!(decode(&bytes).unwrap_err().code.name, "too-large");
    assert_eq!(decode(&bytes[1..]).unwrap().len(), MAX_FILE_BYTES);
}
